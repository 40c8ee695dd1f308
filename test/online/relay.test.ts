import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { Relay } from '../../apps/cli/online/relay.js';
import { hostInLink, isOwnHost } from '../../apps/cli/serve/host.js';

const until = (read) => expect.poll(read, { timeout: 30_000, interval: 5 });

async function startRelay(times = {}) {
  const relay = new Relay((header) => isOwnHost(header, undefined), { updateMs: 20, countdownMs: 0, ...times });
  const server = createServer().on('upgrade', relay.upgrade).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    relay.close();
    server.close();
  });
  const host = `127.0.0.1:${server.address().port}`;

  const connect = async (request, options = {}) => {
    const socket = new WebSocket(`ws://${host}/relay`, { origin: `http://${host}`, ...options });
    const page = { socket, heard: [], closed: new Promise((done) => socket.on('close', done)) };
    socket.on('message', (data, isBinary) => {
      if (isBinary) page.heard.push([...data]);
      else page[JSON.parse(data).type] = JSON.parse(data);
    });
    await once(socket, 'open');
    if (request === undefined) return page;
    socket.send(JSON.stringify(request));
    await once(socket, 'message');
    return page;
  };
  const create = (players = 2) => connect({ type: 'create', players, setup: 'the setup' });
  const join = (token, key = token, options = {}) => connect({ type: 'join', token, key }, options);
  /** A match that has started, with its players and then a spectator. */
  const start = async (players = 2) => {
    const { token } = (await create(players)).created;
    const first = await join(token);
    const others = first.welcome.invitations.map((invitation) => invitation.token);
    const pages = [first, ...(await Promise.all(others.map((other) => join(other))))];
    await until(() => first.status?.secondsToStart).toBe(0);
    return { pages, tokens: [token, ...others] };
  };
  return { connect, create, join, start };
}

const say = ({ socket }, ...bytes) => socket.send(Uint8Array.from(bytes));
const reasonOf = async (page) => (await page.closed) && page.end?.reason;

test('messages reach the others in their own room, and only the first player learns the tokens of seats', async () => {
  const { start } = await startRelay();
  const [{ pages, tokens }, elsewhere] = [await start(3), await start()];
  expect(new Set([...tokens, ...elsewhere.tokens]).size).toBe(7);
  expect(tokens.map((token) => Buffer.from(token, 'base64url').length)).toEqual([16, 16, 16, 16]);
  expect(pages.map(({ welcome }) => welcome.seat)).toEqual([0, 1, 2, 127]);
  expect(pages[1].welcome).toMatchObject({ setup: 'the setup', invitations: [{ seat: 127, token: tokens[3] }] });
  say(pages[3], 127, 5);
  await until(() => pages[2].heard.length).toBe(1);
  say(pages[1], 1, 6);
  await until(() => pages.map(({ heard }) => heard.join(' '))).toEqual(['127,5 1,6', '127,5', '127,5 1,6', '1,6']);
  expect(elsewhere.pages.flatMap(({ heard }) => heard)).toEqual([]);
});

const repeat = (count, send) => Array.from({ length: count }, send);

test.each([
  ["another seat's first byte", (page) => say(page, 0, 9), /another seat/],
  ['an empty message', (page) => say(page), /another seat/],
  ['a message of 32,769 bytes', ({ socket }) => socket.send(Buffer.alloc(32_769, 2)), /^1009$/],
  ['too many messages', ({ socket }) => repeat(10_000, () => socket.send('')), /more than the server allows/],
  ['too many pings', ({ socket }) => repeat(10_000, () => socket.ping()), /more than the server allows/],
  ['too many bytes', ({ socket }) => repeat(600, () => socket.send(' '.repeat(32_768))), /more than the server allows/],
])('%s drops the sender alone', async (_, offend, reason) => {
  const { pages } = await (await startRelay()).start(3);
  offend(pages[2]);
  expect((await reasonOf(pages[2])) ?? String(await pages[2].closed)).toMatch(reason);
  pages[0].socket.send(Buffer.alloc(32_768));
  await until(() => pages[1].heard.map(({ length }) => length)).toEqual([32_768]);
  await until(() => pages[0].status.seats.map(({ presence }) => presence)).toEqual([
    'connected',
    'connected',
    'disconnected',
  ]);
});

test('malformed requests are ignored, and so is a second join', async () => {
  const { pages, tokens } = await (await startRelay()).start();
  const join = JSON.stringify({ type: 'join', token: tokens[0], key: tokens[0] });
  for (const text of ['', '{', 'null', '[]', '{"type":"join"}', '{"type":"visibility","isHidden":1}', join])
    pages[1].socket.send(text);
  say(pages[1], 1);
  await until(() => pages[0].heard).toEqual([[1]]);
  expect(pages[1].welcome.seat).toBe(1);
});

test("only the server's own pages may connect, directly or through a proxy", async () => {
  const { connect } = await startRelay();
  const foreign = [
    { origin: 'http://site.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { origin: undefined },
    { origin: 'http://site.example', headers: { host: 'site.example' } },
  ];
  for (const options of foreign) await expect(connect(undefined, options)).rejects.toThrow('403');
  const headers = { host: 'localhost', 'x-forwarded-host': 'play.example' };
  const { socket } = await connect(undefined, { origin: 'https://play.example', headers });
  expect(socket.readyState).toBe(WebSocket.OPEN);
});

test('a seat changes browsers until the start, and then opens only to the one that held it', async () => {
  const { create, join } = await startRelay();
  const { token } = (await create()).created;
  expect(await reasonOf(await join(token.slice(1)))).toMatch(/no match at this link/);
  const [early, late] = [await join(token, 'phone'), await join(token, 'laptop')];
  expect(await reasonOf(early)).toMatch(/another tab or browser/);
  const friend = await join(late.welcome.invitations[0].token);
  await until(() => friend.status?.secondsToStart).toBe(0);
  expect(await reasonOf(await join(token, 'phone'))).toBe('Someone else is player 1.');
  say(await join(token, 'laptop'), 0);
  await until(() => friend.heard).toEqual([[0]]);
});

test('a match does not start while a tab is hidden, and a room does not wait for ever', async () => {
  const { connect, create, join } = await startRelay({ lobbyMs: 1200 });
  const first = await join((await create()).created.token);
  const second = await connect();
  second.socket.send(JSON.stringify({ type: 'visibility', isHidden: true }));
  second.socket.send(JSON.stringify({ type: 'join', token: first.welcome.invitations[0].token, key: '' }));
  expect(await reasonOf(first)).toBe('The room is closed: not all players came in 0.02 minutes.');
  expect(first.status.seats[1].presence).toBe('hidden');
  expect(first.status.secondsToStart).toBeUndefined();
});

test.each([
  ['was disconnected', ({ socket }) => socket.terminate()],
  ['had the tab hidden', ({ socket }) => socket.send(JSON.stringify({ type: 'visibility', isHidden: true }))],
  ['sent nothing', () => {}],
])('the match ends for the rest when a player %s for too long', async (cause, leave) => {
  const { start, join } = await startRelay({ absenceMs: 500 });
  const { pages, tokens } = await start();
  const playing = setInterval(() => say(pages[0], 0), 10);
  onTestFinished(() => clearInterval(playing));
  leave(pages[1]);
  for (const page of [pages[0], pages[2]])
    expect(await reasonOf(page)).toBe(`The match is over: player 2 ${cause} for 0.5 s.`);
  expect(await reasonOf(await join(tokens[1]))).toMatch(/no match at this link/);
});

test('a connection that asks for nothing, or answers no ping, is cut', async () => {
  const { connect, create, join } = await startRelay({ answerMs: 500 });
  const [idle, deaf] = [await connect(), await join((await create()).created.token, '', { autoPong: false })];
  await Promise.all([idle.closed, deaf.closed]);
  // With no reason, so that its page connects again.
  expect([deaf.welcome.seat, deaf.end]).toEqual([0, undefined]);
});

test('players, spectators, rooms and newcomers are limited, and an unused room makes way', async () => {
  const { connect, create, join, start } = await startRelay({ updateMs: 200, answerMs: 100_000 });
  for (const players of [1, 9]) expect(await reasonOf(await create(players))).toBe('A match has 2 to 8 players.');
  const { tokens } = await start(8);
  for (let count = 1; count < 8; count++) expect((await join(tokens[8])).welcome.seat).toBe(127);
  expect(await reasonOf(await join(tokens[8]))).toMatch(/already has 8 spectators/);
  const unused = (await create()).created.token;
  for (let count = 1; count < 64; count++) await join((await create()).created.token);
  expect(await reasonOf(await join(unused))).toMatch(/no match at this link/);
  expect(await reasonOf(await create())).toMatch(/already has 64 matches/);
  await Promise.all(repeat(64, () => connect()));
  await expect(connect()).rejects.toThrow('503');
});

test('--host admits its own name and any address, and never the name of another site', () => {
  const headers = [
    'LOCALHOST:1',
    '[::1]',
    '192.0.2.7:80',
    '[2001:db8::7]:80',
    'desk.example:80',
    'site.example',
    undefined,
  ];
  const admitted = (host) => headers.filter((header) => isOwnHost(header, host));
  expect(admitted(undefined)).toEqual(headers.slice(0, 2));
  expect(admitted('0.0.0.0')).toEqual(headers.slice(0, 4));
  expect(admitted('Desk.example')).toEqual(headers.slice(0, 5));
  const interfaces = () => ({
    lo: [{ address: '127.0.0.1', family: 'IPv4', internal: true }],
    wifi: [{ address: '192.0.2.7', family: 'IPv4', internal: false }],
  });
  expect(['0.0.0.0', '::', '::1', 'desk'].map((host) => hostInLink(host, interfaces))).toEqual([
    '192.0.2.7',
    '192.0.2.7',
    '[::1]',
    'desk',
  ]);
});
