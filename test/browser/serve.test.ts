import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { expectRefusal, sandbox } from '../support/cli.js';
import { serve, WALKER } from './serving.js';

let server: Awaited<ReturnType<typeof serve>>;
beforeAll(async () => {
  server = await serve([WALKER]);
});
afterAll(() => server?.stop());

function statusOf(path: string, settings = {}) {
  return new Promise((resolve, reject) => {
    request(server.url, { path, agent: false, ...settings }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });
}

test('serve listens on loopback and serves its own files and no others', async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  for (const path of ['/', '/?game=x', '/arcade.js', '/arcade.css']) expect(await statusOf(path), path).toBe(200);
  for (const path of ['/package.json', '/../cli.js', '/%2e%2e/cli.js', '/%', '/constructor', '//', WALKER]) {
    expect(await statusOf(path), path).toBe(404);
  }
  expect(await statusOf('/', { method: 'POST' })).toBe(405);
});

test('serve answers only to the names of this machine', async () => {
  expect(await statusOf('/', { headers: { Host: 'localhost:9000' } })).toBe(200);
  expect(await statusOf('/', { headers: { Host: 'localhost.test' } })).toBe(403);
});

test("a game's page holds one copy of the engine", async () => {
  const script = await (await fetch(`${server.url}arcade.js`)).text();
  expect(script.split('expected a simulation made by createSimulation')).toHaveLength(2);
});

test('serve refuses a port in use, an unknown game and a missing file', () => {
  const { tickproof } = sandbox();
  expectRefusal(tickproof('serve', '--port', new URL(server.url).port), 'it is in use; choose another with --port');
  expectRefusal(tickproof('serve', '--port', '70000'), 'from 0 to 65535');
  expectRefusal(tickproof('serve', 'nope'), 'unknown game "nope"');
  expectRefusal(tickproof('serve', 'nope.ts'), 'nope.ts: cannot read');
});

test('--out replaces an earlier arcade, but no other page, and names no folder of its author', () => {
  const { tickproof, path, read, folder } = sandbox({ 'index.html': 'mine', 'game.ts': readFileSync(WALKER) });
  expectRefusal(tickproof('serve', '--out', '.'), 'index.html: this page is not an arcade');
  expect(read('index.html')).toBe('mine');
  expect(tickproof('serve', '--out', 'site').status).toBe(0);
  expect(tickproof('serve', 'game.ts', '--out', 'site').status).toBe(0);
  expect(readdirSync(path('site'))).toContain('THIRD-PARTY-NOTICES.txt');
  expect(read('site/arcade.js')).toContain('no shouting');
  expect(read('site/arcade.js')).not.toContain(folder);
  expect(read('site/arcade.js')).not.toMatch(/dist\/|node_modules/);
});

test("--out keeps a user's icon and edits, and refuses to strand an edit of an older page", () => {
  const { tickproof, read, write } = sandbox({ 'icon.svg': 'my icon' });
  expect(tickproof('serve', '--out', '.').stderr).toContain('Kept your own icon.svg');
  for (const name of ['index.html', 'THIRD-PARTY-NOTICES.txt']) write(name, `${read(name)}mine`);
  expect(tickproof('serve', '--out', '.').status).toBe(0);
  for (const name of ['index.html', 'THIRD-PARTY-NOTICES.txt']) expect(read(name)).toMatch(/mine$/);
  expect(read('icon.svg')).toBe('my icon');
  write('arcade.js', read('arcade.js').replace(/wrote:.*\n$/, 'wrote: others'));
  expectRefusal(tickproof('serve', '--out', '.'), 'this file was edited');
});

test("--out refuses a game that needs Node's globals", () => {
  const { tickproof } = sandbox({ 'game.ts': `console.assert(process.pid);\n${readFileSync(WALKER)}` });
  expectRefusal(tickproof('serve', 'game.ts', '--out', 'site'), 'in a browser: process is not defined (game.ts:1)');
});

test('--out with one built-in game ships no other', () => {
  const { tickproof, read } = sandbox();
  expect(tickproof('serve', 'pepita', '--out', 'site').status).toBe(0);
  expect(read('site/arcade.js').match(/"(pepita|underwater|poobert)"/g)).toEqual(['"pepita"']);
});

test('--out writes nothing for a game that cannot run in a browser', () => {
  const { tickproof, path } = sandbox({ 'game.ts': `import 'node:fs';\n${readFileSync(WALKER)}` });
  expectRefusal(tickproof('serve', 'game.ts', '--out', 'site'), /game\.ts line 1.*node:fs/);
  expect(existsSync(path('site'))).toBe(false);
});
