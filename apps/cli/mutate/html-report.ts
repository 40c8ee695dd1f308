import { readFileSync } from 'node:fs';
import type { FileResult, MutantResult, MutationTestResult } from 'mutation-testing-report-schema';
import manifest from '../../../package.json' with { type: 'json' };
import type { Position } from './mutation.js';
import { describeRun, pathOf, type Result } from './results.js';

/** The viewer leaves ignored mutants out of its score, so that score is ours. */
const STATUSES = { caught: 'Killed', missed: 'Survived', quiet: 'Ignored' } as const;

const fromOne = ({ line, column }: Position): Position => ({ line, column: column + 1 });

function mutantResultOf({ mutant, verdict }: Result): MutantResult {
  const { id, kind, start, end, to } = mutant;
  const missed = verdict.status === 'missed' ? verdict.run : undefined;
  return {
    id: String(id),
    mutatorName: kind,
    location: { start: fromOne(start), end: fromOne(end) },
    replacement: to,
    status: STATUSES[verdict.status],
    statusReason: missed ? `${describeRun(missed)}: ${verdict.reason}` : verdict.reason,
    ...(missed?.script.length && { description: `Input: ${missed.script.join('; ')}` }),
  };
}

/** Results in the schema that mutation testing tools share. */
function reportOf(results: readonly Result[]): MutationTestResult {
  const files = new Map<string, FileResult>();
  for (const result of results) {
    const path = pathOf(result.mutant);
    const language = /\.[cm]?tsx?$/i.test(path) ? 'typescript' : 'javascript';
    const file = files.get(path) ?? { language, source: result.mutant.file.source, mutants: [] };
    file.mutants.push(mutantResultOf(result));
    files.set(path, file);
  }
  return {
    schemaVersion: '2',
    thresholds: { high: 90, low: 70 },
    framework: { name: 'tickproof', version: manifest.version },
    files: Object.fromEntries(files),
  };
}

const readAsset = (name: string): string => readFileSync(new URL(`mutation-report/${name}`, import.meta.url), 'utf8');

/** One page that needs no other file, and may fetch none. */
export function htmlReport(game: string, results: readonly Result[]): string {
  // With no `<`, a game's text cannot end the element that holds it.
  const data = JSON.stringify({ game, report: reportOf(results) }).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<title>Mutants</title>
<style>body { margin: 0; }</style>
</head>
<body>
<mutation-test-report-app></mutation-test-report-app>
<script type="application/json" id="data">${data}</script>
<script type="text/plain" id="licence">
The next script is mutation-testing-elements, by the Stryker team, under this licence.

${readAsset('LICENSE')}</script>
<script>${readAsset('viewer.js').replace(/<(?=\/script|!--)/gi, '\\x3c')}</script>
<script>
const app = document.querySelector('mutation-test-report-app');
const { game, report } = JSON.parse(document.getElementById('data').textContent);
const paint = () => { document.body.style.backgroundColor = app.themeBackgroundColor; };
app.addEventListener('theme-changed', paint);
app.titlePostfix = game;
app.report = report;
</script>
</body>
</html>
`;
}
