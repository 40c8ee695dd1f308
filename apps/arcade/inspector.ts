import type { Inspection, Simulation } from 'tickproof';
import { formatValue } from '../../core/internal.js';
import { byId, element } from './dom.js';

const MOST_ROWS = 100;
const LONGEST_TOOLTIP = 2000;
const SHORTEST_REST_MS = 120;
/** A large world is shown less often, so that looking takes a bounded share of the time. */
const REST_PER_WORK = 20;

type Values = Readonly<Record<string, unknown>>;

/** Shows a simulation's state, events and entities. Returns what to call once a frame. */
export function createInspector(simulation: Simulation): () => void {
  const panel = byId<HTMLDetailsElement>('inspector');
  const filter = byId<HTMLInputElement>('filter');
  let isStale = true;
  let dueMs = 0;
  simulation.subscribe(() => {
    isStale = true;
  });
  panel.ontoggle = filter.oninput = () => {
    isStale = true;
  };
  let shownTick = simulation.tick;

  return () => {
    const startMs = performance.now();
    // A tick that throws tells no subscriber.
    if (!(isStale || shownTick !== simulation.tick) || startMs < dueMs) return;
    isStale = false;
    shownTick = simulation.tick;
    // The hash is in the panel's heading, which shows while it is closed too.
    Object.assign(byId('hash'), { textContent: simulation.hash(), title: `The hash at tick ${shownTick}` });
    if (panel.open) show(simulation, filter.value.trim().toLowerCase());
    dueMs = startMs + Math.max(SHORTEST_REST_MS, REST_PER_WORK * (performance.now() - startMs));
  };
}

function show(simulation: Simulation, filter: string): void {
  const { state, entities } = simulation.inspect();
  byId('state').replaceChildren(
    ...Object.entries(state).map(([name, value]) =>
      element('div', {}, element('dt', {}, name), element('dd', { title: whole(value) }, short(value))),
    ),
  );
  const events = Object.entries(simulation.world.events).flatMap(([name, list]) =>
    list.slice(0, MOST_ROWS).map((values) => record(name, values)),
  );
  byId('events').replaceChildren(...events);

  const matching = entities.filter((entity) => matches(entity, filter));
  byId('entities').replaceChildren(...matching.slice(0, MOST_ROWS).map(entityRow));
  const shown = Math.min(MOST_ROWS, matching.length);
  byId('entity-count').textContent = shown < entities.length ? `${shown} of ${entities.length}` : String(shown);
}

function matches({ id, ...components }: Inspection['entities'][number], filter: string): boolean {
  return filter === String(id) || ['', ...Object.keys(components)].some((name) => name.toLowerCase().includes(filter));
}

function entityRow({ id, ...components }: Inspection['entities'][number]): HTMLElement {
  const records = Object.entries(components).map(([name, values]) => record(name, values ?? {}));
  return element('li', {}, element('span', { className: 'id' }, String(id)), element('div', {}, ...records));
}

function record(name: string, values: Values): HTMLElement {
  const list = (format: (value: unknown) => string): string =>
    Object.entries(values)
      .map(([field, value]) => ` ${field}=${format(value)}`)
      .join('');
  return element('span', { className: 'record', title: name + list(whole) }, element('b', {}, name), list(short));
}

/** For a tooltip. */
function whole(value: unknown): string {
  const text = typeof value === 'object' ? JSON.stringify(value) : String(value);
  return text.length > LONGEST_TOOLTIP ? `${text.slice(0, LONGEST_TOOLTIP)}…` : text;
}

/** A fraction has five digits, or two decimals if that is more. */
function short(value: unknown): string {
  if (typeof value !== 'number' || Number.isInteger(value)) return formatValue(value);
  return String(Number(Math.abs(value) < 1000 ? value.toPrecision(5) : value.toFixed(2)));
}
