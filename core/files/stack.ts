import { rootCauseOf } from '../errors.js';

/** A line of a game's source. */
export interface Source {
  /** From the working folder if it lies within, and otherwise absolute. */
  readonly file: string;
  readonly line: number;
}

/** From text such as `/game/rules.ts:12`. */
export function parseSite(site: string): Source {
  const colon = site.lastIndexOf(':');
  const file = site.slice(0, colon);
  const folder = (globalThis as { process?: { cwd?(): string } }).process?.cwd?.() ?? '';
  const isWithin = folder !== '' && file.startsWith(folder) && /[\\/]/.test(file[folder.length]);
  return { file: isWithin ? file.slice(folder.length + 1) : file, line: Number(site.slice(colon + 1)) };
}

export const formatSource = (source: Source | undefined): string => (source ? ` (${source.file}:${source.line})` : '');

function sitesOf({ stack = '' }: Error): string[] {
  return [...stack.matchAll(/^ +at (?:async )?(?:.*? \()?(.+?:\d+):\d+\)?$/gm)].map(([, site]) =>
    site.startsWith('file://') ? decodeURIComponent(site.replace(/^file:\/\/(\/(?=\w:))?/, '')) : site,
  );
}

/** The built-in games' sources lie in node_modules once they are installed, and still count as an author's. */
export const isInPackage = (path: string): boolean => /node_modules[\\/](?!tickproof[\\/]games)/.test(path);

/** The innermost place in a user's code on the stack of an error, or of its first cause. */
export function sourceOf(error: unknown): Source | undefined {
  const origin = rootCauseOf(error);
  if (!(origin instanceof Error)) return undefined;
  const ownFolder = sitesOf(new Error())[0]?.replace(/[^\\/]*$/, '') ?? '';
  const sites = sitesOf(origin).filter((site) => !site.startsWith(ownFolder) && !/^(node:|<anonymous>)/.test(site));
  const site = sites.find((one) => !isInPackage(one));
  return site === undefined ? undefined : parseSite(site);
}
