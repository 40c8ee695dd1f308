import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from 'tickproof';
import { messageOf } from '../../../core/internal.js';
import { findRuleSites } from '../../transform/mutate/find-rules.js';
import { type NumberedSite, withNotes } from '../../transform/mutate/rewrite.js';
import { findSites, type Site } from '../../transform/mutate/sites.js';
import { bundleGame, type EditSource, type GameBundle } from '../bundle-game.js';
import { isGameFile } from '../load-game.js';

/** One of the author's files. */
export interface MutatedFile {
  readonly path: string;
  readonly source: string;
  readonly sites: readonly NumberedSite[];
}

export interface Position {
  readonly line: number;
  /** From 0. */
  readonly column: number;
}

/** One small change to the rules. */
export interface Mutant {
  readonly id: number;
  readonly file: MutatedFile;
  readonly kind: string;
  readonly start: Position;
  readonly end: Position;
  readonly from: string;
  readonly to: string;
}

/** A game's mutants, and the way to build it with them. */
export interface Mutation {
  /** By file, and then by place. */
  readonly mutants: readonly Mutant[];
  /** Equal on every machine that has the same source. */
  readonly digest: string;
  bundle(rewrite: (source: string, sites: readonly NumberedSite[]) => string): Promise<GameBundle>;
}

function numbered(sites: readonly Site[], counter: { next: number }): NumberedSite[] {
  return sites.map((site) => {
    const first = counter.next;
    counter.next += site.replacements.length;
    return { ...site, first };
  });
}

function kindOf({ kind, node, replacements }: Site): string {
  if (kind !== 'expression') return kind === 'statement' ? 'dropped statement' : kind;
  if (node.type === 'Literal') return 'constant';
  return replacements.length > 1 || ('operator' in node && /^[=!]=/.test(node.operator)) ? 'comparison' : 'operator';
}

function mutantsOf(file: MutatedFile): Mutant[] {
  return file.sites
    .toSorted((one, other) => one.node.start - other.node.start || other.first - one.first)
    .flatMap((site) => {
      const { start, end } = site.node.loc as { start: Position; end: Position };
      const from = file.source.slice(site.node.start, site.node.end);
      const common = { file, kind: kindOf(site), start, end, from };
      return site.replacements.map((to, index) => ({ ...common, id: site.first + index, to }));
    });
}

/** Finds the mutants of the game that GAME names, which must be known to load. */
export async function readMutation(name: string): Promise<Mutation> {
  const entry = realpathSync(
    isGameFile(name) ? name : fileURLToPath(new URL(`../games/${name}/index.ts`, import.meta.url)),
  );
  const nameOf = (path: string): string => relative(dirname(entry), path).replaceAll(sep, '/');
  const build = (edit: EditSource): Promise<GameBundle> => {
    const ending = (path: string): string => (path === entry && !isGameFile(name) ? `\nexport default ${name};` : '');
    return bundleGame(entry, (source, path) => `${edit(source, path)}${ending(path)}`);
  };

  // Every site is marked at first, and the bundle shows which of the marks lie in the rules.
  const marked: MutatedFile[] = [];
  const marks = { next: 0 };
  const { code } = await build((source, path) => {
    if (nameOf(path).split('/').includes('node_modules')) return source;
    const sites = numbered(sitesIn(source, path), marks);
    marked.push({ path, source, sites });
    return withNotes(source, sites);
  });
  const rules = findRuleSites(code);
  const ids = { next: 0 };
  const isRule = ({ first }: NumberedSite): boolean => rules.has(first);
  const files = marked
    .sort((one, other) => (nameOf(one.path) < nameOf(other.path) ? -1 : 1))
    .map((file) => ({ ...file, sites: numbered(file.sites.filter(isRule), ids) }));
  const texts = files.map(({ source }) => source.replace(/^\ufeff|\r/g, ''));
  return {
    mutants: files.flatMap(mutantsOf),
    digest: createHash('sha256').update(JSON.stringify(texts)).digest('hex'),
    bundle: (rewrite) =>
      build((source, path) => {
        const file = files.find((one) => one.path === path);
        return file ? rewrite(file.source, file.sites) : source;
      }),
  };
}

function sitesIn(source: string, path: string): Site[] {
  try {
    return findSites(source, path);
  } catch (cause) {
    throw new InputError(`${path} cannot be mutated: ${messageOf(cause)}`, {}, { cause });
  }
}
