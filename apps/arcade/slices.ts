import { byId } from './dom.js';

/** Work that ends within the first slice shows no progress, which would only flash. */
const FIRST_SLICE_MS = 200;
const SLICE_MS = 30;

let latest: Generator | undefined;

/** Does long work in slices, showing its progress, unless it is cancelled or other work begins. */
export async function inSlices<Result>(work: Generator<number, Result>): Promise<Result | 'cancelled' | 'superseded'> {
  latest = work;
  const panel = byId('progress');
  byId('cancel').onclick = () => {
    latest = undefined;
    panel.hidden = true;
  };
  try {
    for (let deadline = performance.now() + FIRST_SLICE_MS; latest === work; ) {
      const { done, value } = work.next();
      if (done) return value;
      if (performance.now() < deadline) continue;
      panel.hidden = false;
      byId<HTMLProgressElement>('progress-bar').value = value;
      await new Promise((resume) => setTimeout(resume));
      deadline = performance.now() + SLICE_MS;
    }
    return latest === undefined ? 'cancelled' : 'superseded';
  } finally {
    if (latest === work) panel.hidden = true;
  }
}
