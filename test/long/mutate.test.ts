import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { WALKER } from '../mutate/support.js';
import { describeInBrowser } from '../support/browser.js';
import { expectRefusal, sandbox } from '../support/cli.js';

/** Idle entities and systems count as work but take little time, so the default budget is soon spent. */
const QUICK_WALKER = WALKER.replace(
  'setup: () => {}',
  'capacity: 2000, setup: ({ spawn }) => { for (let i = 0; i < 2000; i++) spawn({}); }',
).replace('systems: [', 'systems: [...Array(30).fill(() => {}),');

describeInBrowser('mutate', (newPage) => {
  test('prints the statuses, and writes a page that shows the source as text and needs no network', async () => {
    const box = sandbox({ 'walker.ts': QUICK_WALKER });
    const flags = ['--only', 'walker.ts:12-13', '--effort', '0.1', '--min-score', '90%', '--out', 'r.html', '--json'];
    const { status, stdout, stderr } = box.tickproof('mutate', 'walker.ts', ...flags);
    const { score, mutants } = JSON.parse(stdout);
    const statusOf = (line, to) => mutants.find((one) => one.line === line && one.to === to).status;
    expect(mutants).toContainEqual({ file: 'walker.ts', line: 13, from: 'state.steps++;', to: ';', status: 'missed' });
    // He leaves the track, and he never comes to its end.
    expect([statusOf(12, 'state.x - 1'), statusOf(12, ';')]).toEqual(['caught', 'caught']);
    expect(score).toBe(mutants.filter((one) => one.status === 'caught').length / mutants.length);
    expect([status, stderr]).toEqual([1, expect.stringContaining('--min-score asks for 90.0%')]);

    const page = await newPage({ offline: true });
    await page.goto(`${pathToFileURL(box.path('r.html'))}#mutant/walker.ts`);
    await page.getByText('</script><img id="injected" src="x">').waitFor();
    expect(await page.locator('#injected').count()).toBe(0);
  });
});

test('mutate refuses a game that fails its check', () => {
  const box = sandbox({ 'walker.ts': WALKER.replace('state.x <= 5', 'state.x <= 0') });
  expectRefusal(
    box.tickproof('mutate', 'walker.ts', '--only', 'walker.ts:3'),
    /"he stays on the track" fails.*--replay/,
  );
});

test('check --same-as names the line, and prints a command that checks a fix', () => {
  const box = sandbox({ 'old.ts': WALKER, 'new.ts': WALKER.replace('state.steps++', 'state.steps += 2') });
  const { status, stdout } = box.tickproof('check', 'new.ts', '--same-as', 'old.ts');
  expect([status, stdout]).toEqual([1, expect.stringContaining('in walk, state.steps is 2, but was 1 (new.ts:13)')]);
  box.write('new.ts', WALKER);
  const fixed = box.tickproof(...(/Check a fix: +tickproof (.*)/.exec(stdout)?.[1].split(' ') ?? []));
  expect([fixed.status, fixed.stdout]).toEqual([0, expect.stringContaining('passed: same as before')]);
});
