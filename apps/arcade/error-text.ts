import { InputError } from 'tickproof';
import { messageOf, rootCauseOf } from '../../core/internal.js';
import { isServedLive } from './live-reload.js';

/** An error's message, placed in a file or in the address. Core, knowing no names, places it in "replay" or "save". */
export function placedIn(source: string, error: unknown): string {
  if (source === '') return messageOf(error);
  const isOfWholeFile = error instanceof InputError && [source, 'replay', 'save'].includes(error.place.source ?? '');
  return isOfWholeFile
    ? new InputError(error.reason, { ...error.place, source }).message
    : `${source}: ${messageOf(error)}`;
}

/** The place in the user's code that threw, as " (file:line)". Only `tickproof serve FILE` knows it. */
export async function originOf(error: unknown): Promise<string> {
  const origin = rootCauseOf(error);
  if (!isServedLive() || !(origin instanceof Error) || origin instanceof InputError) return '';
  const frames = [...(origin.stack ?? '').matchAll(/\/arcade\.js:(\d+:\d+)/g)].map(([, position]) => position);
  const place = await fetch(`origin?${frames.slice(0, 30).join()}`).then(
    (response) => (response.ok ? response.text() : ''),
    () => '',
  );
  return place && ` (${place})`;
}
