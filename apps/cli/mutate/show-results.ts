import { counted } from '../../../core/testing/internal.js';
import { print, printJson, table, wholeNumberText } from '../output.js';
import type { Mutant } from './mutation.js';
import { describeRun, pathOf, type Result, type Tally, tallyOf } from './results.js';

const MOST_HOLDS = 8;
const LONGEST_CODE = 160;

/** Rounded down, so that a score just short of a goal does not look as if it met it. */
export const percent = (score: number | undefined): string =>
  score === undefined ? 'none' : `${(Math.floor(1000 * score + 1e-9) / 10).toFixed(1)}%`;

export const describeTally = ({ caught, missed, quiet }: Tally): string =>
  `${wholeNumberText(caught)} caught, ${wholeNumberText(missed)} missed, ${wholeNumberText(quiet)} quiet`;

/** The mutant's lines as they were and as they become, each as one line. */
function changeLines({ file, start, end, from, to }: Mutant): string[] {
  const lines = file.source.split(/\r\n|[\n\r\u2028\u2029]/);
  const lead = lines[start.line - 1].slice(0, start.column).trimStart();
  const before = lead.length > LONGEST_CODE - 20 ? `…${lead.slice(-LONGEST_CODE / 2)}` : lead;
  const after = lines[end.line - 1].slice(end.column);
  const show = (sign: string, text: string): string => {
    const code = `${before}${text}${after}`.replace(/\s+/g, ' ').trim();
    return `  ${sign} ${code.length > LONGEST_CODE ? `${code.slice(0, LONGEST_CODE)}…` : code}`;
  };
  return [show('-', from), show('+', to)];
}

function missedLines({ mutant, verdict }: Result): string[] {
  if (verdict.status !== 'missed') return [];
  const { script } = verdict.run;
  const holds =
    script.length > MOST_HOLDS ? [...script.slice(0, MOST_HOLDS), `and ${script.length - MOST_HOLDS} more`] : script;
  return [
    `${pathOf(mutant)}:${mutant.start.line} missed: ${mutant.kind}`,
    ...changeLines(mutant),
    `  ${describeRun(verdict.run)}: ${verdict.reason}`,
    ...(holds.length > 0 ? [`  Input: ${holds.join('; ')}`] : []),
    '',
  ];
}

function fileLines(results: readonly Result[]): string[] {
  const paths = [...new Set(results.map(({ mutant }) => pathOf(mutant)))];
  const rows = paths.map((path) => {
    const { score, caught, missed, quiet } = tallyOf(results.filter(({ mutant }) => pathOf(mutant) === path));
    return [path, percent(score), ...[caught, missed, quiet].map(wholeNumberText)];
  });
  return rows.length > 1 ? [...table([['File', 'Score', 'Caught', 'Missed', 'Quiet'], ...rows], [1, 2, 3, 4]), ''] : [];
}

export function showResults(game: string, results: readonly Result[], asJson: boolean | undefined): void {
  const tally = tallyOf(results);
  if (asJson) {
    const mutants = results.map(({ mutant, verdict: { status } }) => {
      const { start, from, to } = mutant;
      return { file: pathOf(mutant), line: start.line, from, to, status };
    });
    printJson({ score: tally.score ?? null, mutants });
    return;
  }
  const score =
    tally.score === undefined ? 'has no score, since no mutant changed a run' : `scores ${percent(tally.score)}`;
  for (const result of results) print(...missedLines(result));
  print(...fileLines(results), `${game} ${score}: ${describeTally(tally)}, of ${counted(results.length, 'mutant')}`);
}
