import { formatReplay, formatSave, type Simulation } from 'tickproof';
import { engineOf } from '../../core/play/internal.js';
import { checkFileSize, decodeText } from '../decode-text.js';
import type { ArcadeSession } from './arcade-session.js';
import { byId, element } from './dom.js';

/** How long a download is given to read its text. */
const DOWNLOAD_MS = 60_000;

/** Downloads the whole recording as a replay, or the playhead's tick as a save. */
export function download({ simulation, timeline }: ArcadeSession, kind: 'replay' | 'save'): void {
  if (kind === 'save' && engineOf(simulation).failure) {
    throw new Error(`cannot save tick ${simulation.tick}, which stopped half-way. Step back, or download the replay.`);
  }
  const text = kind === 'replay' ? formatReplay(timeline.replay()) : formatSave(simulation);
  const tick = kind === 'replay' ? timeline.lastTick : simulation.tick;
  downloadText(text, simulation, `${tick}.${kind}`);
}

/** The file is named for its run. `ending` is its tick and its kind, as in `60.save`. */
export function downloadText(text: string, simulation: Simulation, ending: string): void {
  const name = `${simulation.game.name}-seed-${simulation.seed}`.replace(/[^\p{L}\p{N}-]+/gu, '_').slice(0, 60);
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  element('a', { href, download: `${name}-tick-${ending}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

export async function readFile(file: File): Promise<string> {
  checkFileSize(file.size, file.name);
  return decodeText(new Uint8Array(await file.arrayBuffer()), file.name);
}

/** Calls back with each file that is picked, or dropped on the page. */
export function onFileGiven(open: (file: File) => void): void {
  const picker = byId<HTMLInputElement>('file');
  byId('open').onclick = () => picker.click();
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    // So that the same file can be picked again.
    picker.value = '';
    if (file) open(file);
  };
  window.addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  window.addEventListener('drop', (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
}
