import type { Command } from 'commander';
import { InputError, type Replay } from 'tickproof';
import { type Difference, parseFile, placeOf, type Save, saveDifferences } from '../../../core/files/internal.js';
import { quote } from '../../../core/internal.js';
import { compareReplays, createPlayback, type Finding } from '../compare-replays.js';
import { namingFiles, readText } from '../files.js';
import { gameFlag, jsonFlag } from '../flags.js';
import { loadGameOf } from '../load-game.js';
import { print, printJson, table } from '../output.js';

const MOST_SHOWN = 20;

export function addDiff(program: Command): void {
  program
    .command('diff')
    .description('show where two saves or two replays first differ')
    .argument('<a>', 'a save or a replay')
    .argument('<b>', 'another of the same kind and game')
    .addOption(gameFlag())
    .addOption(jsonFlag())
    .action(diffFiles);
}

function settingsDifferences(first: Save | Replay, second: Save | Replay): Difference[] {
  const flatten = ({ version, seed, options, ...rest }: Save | Replay): Record<string, unknown> => ({
    version,
    seed,
    ...('inputs' in rest && { 'first tick': rest.start?.tick ?? 0 }),
    ...Object.fromEntries(Object.entries(options).map(([name, value]) => [`option ${name}`, value])),
  });
  const [one, other] = [flatten(first), flatten(second)];
  return Object.keys({ ...one, ...other })
    .filter((field) => one[field] !== other[field])
    .map((field) => ({ entity: undefined, field, first: quote(one[field]), second: quote(other[field]) }));
}

async function diffFiles(pathA: string, pathB: string, flags: { game?: string; json?: boolean }): Promise<void> {
  const [a, b] = [pathA, pathB].map((path) => parseFile(readText(path), path));
  if (a.kind !== b.kind)
    throw new InputError(`${pathA} is a ${a.kind} and ${pathB} is a ${b.kind}; give two of one kind`);
  if (a.content.game !== b.content.game) {
    throw new InputError(`${pathA} is of the game ${quote(a.content.game)} and ${pathB} of ${quote(b.content.game)}`);
  }

  let findings: Finding[];
  if (a.kind === 'save') {
    const [first, second] = [a.content as Save, b.content as Save];
    const differences = [...saveDifferences(first, second)];
    findings = differences.length > 0 ? [{ tick: Math.min(first.tick, second.tick), differences }] : [];
  } else {
    const game = await loadGameOf(a.content, pathA, flags.game);
    findings = compareReplays(
      namingFiles({ replay: pathA }, () => createPlayback(game, a.content as Replay)),
      namingFiles({ replay: pathB }, () => createPlayback(game, b.content as Replay)),
    );
  }
  const settings = settingsDifferences(a.content, b.content);
  const same = findings.length === 0 && settings.length === 0;
  if (!same) process.exitCode = 1;

  const section = (title: string, differences: readonly Difference[]): string[] => {
    const rows = differences.slice(0, MOST_SHOWN).map((one) => [`  ${placeOf(one)}`, one.first, one.second]);
    const more =
      differences.length > MOST_SHOWN ? [`  and ${differences.length - MOST_SHOWN} more; --json lists all`] : [];
    return differences.length > 0 ? [title, ...table([['', pathA, pathB], ...rows]), ...more] : [];
  };
  if (flags.json) {
    const rows = findings.flatMap(({ tick, differences }) =>
      differences.map((one) => ({ tick, ...one, entity: one.entity ?? null })),
    );
    printJson({ same, settings, differences: rows });
  } else if (same) {
    print(`The two ${a.kind}s are the same.`);
  } else {
    const title = (tick: number, index: number): string =>
      `${index ? 'The worlds' : 'They'} first differ at tick ${tick}:`;
    print(
      ...section('The settings differ:', settings),
      ...findings.flatMap(({ tick, differences }, index) => section(title(tick, index), differences)),
    );
  }
}
