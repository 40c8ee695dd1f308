import type { Inspection, Simulation } from 'tickproof';
import { byId, element } from './dom.js';

const MOST_ROWS = 100;
const SHORTEST_REST_MS = 120;
/** A large world is shown less often, so that looking takes a bounded share of the time. */
const REST_PER_WORK = 20;

type Values = Readonly<Record<string, number>>;

/** Shows a simulation's state, events and entities. Returns what to call once a frame. */
export function createInspector(simulation: Simulation): () => void {
  const panel = byId<HTMLDetailsElement>('inspector');
  const filter = byId<HTMLInputElement>('filter');
  let isStale = true;
  let dueMs = 0;
  simulation.subscribe(() => {
    isStale = true;
  });
  filter.oninput = () => {
    isStale = true;
  };
  let shownTick = simulation.tick;

  return () => {
    const startMs = performance.now();
    // A tick that throws tells no subscriber.
    if (!(isStale || shownTick !== simulation.tick) || !panel.open || startMs < dueMs) return;
    isStale = false;
    shownTick = simulation.tick;
    show(simulation, filter.value.trim().toLowerCase());
    dueMs = startMs + Math.max(SHORTEST_REST_MS, REST_PER_WORK * (performance.now() - startMs));
  };
}

function show(simulation: Simulation, filter: string): void {
  const { tick, state, entities } = simulation.inspect();
  byId('hash').textContent = simulation.hash();
  byId('hash').title = `The hash at tick ${tick}`;
  byId('state').replaceChildren(
    ...Object.entries(state).map(([name, value]) =>
      element('div', {}, element('dt', {}, name), element('dd', { title: String(value) }, short(value))),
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
  const list = (format: (value: number) => string): string =>
    Object.entries(values)
      .map(([field, value]) => ` ${field}=${format(value)}`)
      .join('');
  return element('span', { className: 'record', title: name + list(String) }, element('b', {}, name), list(short));
}

/** The whole value is in the tooltip. */
function short(value: number): string {
  return String(Number.isInteger(value) || typeof value !== 'number' ? value : Number(value.toPrecision(5)));
}
