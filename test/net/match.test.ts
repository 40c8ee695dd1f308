import fc from 'fast-check';
import { attach, createSimulation, formatReplay, formatSave, loadSave, run, verifyReplay } from 'tickproof';
import { joinMatch } from 'tickproof/net';
import { describe, expect, test } from 'vitest';
import { ByteWriter } from '../../core/net/bytes.js';
import { decodeMessage, encodeMessage } from '../../core/net/messages.js';
import { sandbox } from '../support/cli.js';
import { holds } from '../support/swarm.js';
import { createNetwork, movesIn, relay } from './network.js';

const BAD_LINK = { delay: 2, jitter: 5, loss: 0.2, repeats: 0.1, junk: 0.1 };

function expectOneRun(peers, game = relay) {
  const replay = peers[0].match.replay();
  for (const { match, simulation } of peers) {
    expect([match.desync, match.outcome, match.confirmedTick]).toEqual([undefined, 'won', simulation.tick]);
    expect([formatReplay(match.replay()), simulation.hash()]).toEqual([
      formatReplay(replay),
      replay.hashes.at(-1).hash,
    ]);
  }
  expect(verifyReplay(game, replay).divergence).toBeUndefined();
  return replay;
}

test('over a bad link with outages, all confirm one run that holds just the inputs taken, to its end', () => {
  const settings = fc.record({
    inputDelay: fc.integer({ min: 0, max: 4 }),
    maxPrediction: fc.integer({ min: 0, max: 10 }),
  });
  holds(
    fc.property(
      fc.nat(),
      fc.array(settings, { minLength: 2, maxLength: 8 }),
      fc.nat(100),
      fc.nat(60),
      (seed, seats, outageAt, outageFrames) => {
        const network = createNetwork({ seed, ...BAD_LINK });
        const options = { players: seats.length };
        const players = seats.map((own, player) => network.join(player, { options, ...own }));
        network.join('spectator', { options });
        let endedAt = null;
        network.isDown = (peer) => {
          // The first to confirm the end is cut off just then, so its last messages are lost.
          if (peer.match?.outcome) endedAt ??= [peer, network.frame];
          const isCutOff = endedAt?.[0] === peer && network.frame < endedAt[1] + 30;
          return (
            isCutOff || (peer === players[1] && network.frame >= outageAt && network.frame < outageAt + outageFrames)
          );
        };
        while (network.frame < 4000 && network.peers.some(({ match }) => !match.outcome)) network.runFrames(20);
        network.runFrames(20);
        const replay = expectOneRun(network.peers);
        expect(replay).toEqual(run(createSimulation(relay, { options }), { inputs: replay.inputs }));
        for (const [player, { taken }] of players.entries()) {
          const moves = movesIn(replay, player);
          expect(moves).toEqual([...Array(seats[player].inputDelay).fill([]), ...taken].slice(0, moves.length));
        }
      },
    ),
    20,
  );
});

test('a player predicts no further than maxPrediction, and says whom it waits for', () => {
  const network = createNetwork();
  const [one, other] = [0, 1].map((player) => network.join(player));
  network.runFrames(20);
  network.runFrames(30, (peer) => peer !== other);
  expect([one.simulation.tick - one.match.confirmedTick, one.match.waitingFor, one.match.advance([])]).toEqual([
    8,
    [1],
    false,
  ]);
});

test('at a round trip of six ticks with 5% loss, hardly a frame is spent waiting', () => {
  const network = createNetwork({ delay: 3, loss: 0.05 });
  const peers = [0, 1].map((player) => network.join(player, { options: { goal: 100_000 } }));
  network.runFrames(2000);
  for (const { waits } of peers) expect(waits).toBeLessThan(20);
});

test('the player who runs ahead is slowed until the two are level', () => {
  const network = createNetwork({ delay: 2 });
  const [fast, slow] = [0, 1].map((player) => network.join(player, { options: { goal: 100_000 } }));
  network.runFrames(20);
  network.runFrames(6, (peer) => peer === fast);
  expect(fast.simulation.tick - slow.simulation.tick).toBe(6);
  network.runFrames(200);
  expect(Math.abs(fast.simulation.tick - slow.simulation.tick)).toBeLessThanOrEqual(1);
});

test('a player who comes back, and a late spectator, catch up on a long match', () => {
  const network = createNetwork({ seed: 3, delay: 2, loss: 0.1 });
  const options = { players: 3, goal: 2500 };
  const [, , gone] = [0, 1, 2].map((player) => network.join(player, { options }));
  network.runFrames(1400);
  network.peers.pop();
  network.runFrames(50);
  network.join(2, { options });
  network.join('spectator', { options });
  network.runFrames(800);
  const { confirmedTick } = gone.match;
  expect(movesIn(expectOneRun(network.peers), 2).slice(0, confirmedTick)).toEqual(movesIn(gone.match.replay(), 2));
});

describe('what is only predicted', () => {
  /** Player 1 holds nothing. Player 2 holds go for ten ticks, and lets go while cut off. */
  function mispredict(game) {
    const network = createNetwork();
    const [one, other] = [0, 1].map((player) => network.join(player, { game }));
    const seen = [];
    const frames = (count, move) => {
      for (let left = count; left > 0; left--, network.frame++) {
        one.match.advance([]);
        other.match.advance(move);
        seen.push([one.simulation.outcome, one.match.outcome]);
      }
    };
    frames(10, ['go']);
    network.isDown = () => true;
    frames(10, []);
    network.isDown = () => false;
    frames(10, []);
    return { one, seen };
  }
  const isFar = ({ Position, tick }) => Position.x[2] - tick >= 13;

  test('is no outcome', () => {
    const { one, seen } = mispredict({ ...relay, outcome: (world) => (isFar(world) ? 'won' : undefined) });
    expect(seen).toContainEqual(['won', undefined]);
    expect([seen.at(-1), one.match.confirmedTick > 20]).toEqual([[undefined, undefined], true]);
  });

  test('is no error', () => {
    let throws = 0;
    const trap = (world) => {
      if (isFar(world) && ++throws) throw new Error('too far');
    };
    expect(mispredict({ ...relay, systems: [...relay.systems, trap] }).one.match.confirmedTick).toBeGreaterThan(20);
    expect(throws).toBeGreaterThan(0);
  });
});

test('an error on true input is thrown once on each side, and ends the replay', () => {
  const trap = ({ tick }) => {
    if (tick === 20) throw new Error('boom');
  };
  const game = { ...relay, systems: [trap] };
  const network = createNetwork();
  const peers = [0, 1].map((player) => network.join(player, { game }));
  for (const _ of peers) expect(() => network.runFrames(40)).toThrow('tick 20, system trap: boom');
  network.runFrames(10);
  for (const { match } of peers)
    expect(verifyReplay(game, match.replay())).toMatchObject({ divergence: undefined, error: { tick: 20 } });
});

test('in spite of rollbacks, a renderer hears of each tick once and draws once a frame', () => {
  const network = createNetwork(BAD_LINK);
  const [one] = [0, 1].map((player) => network.join(player, { options: { goal: 100_000 } }));
  const ticks = [];
  let draws = 0;
  attach(one.simulation, { draw: () => draws++, onTick: ({ tick }) => ticks.push(tick), close() {} });
  network.runFrames(100);
  expect(ticks).toEqual(Array.from({ length: one.simulation.tick }, (_, index) => index + 1));
  expect(draws).toBeLessThanOrEqual(101);
});

describe('sides that differ', () => {
  test.each([
    [{ game: { ...relay, name: 'other' } }, 'the game is "relay" here, and "other" for player 2'],
    [{ game: { ...relay, version: 2 } }, 'the version is 1 here, and 2 for player 2'],
    [{ seed: 'x' }, 'the seed is 1 here, and "x" for player 2'],
    [{ options: { goal: 9 } }, 'option goal is 150 here, and 9 for player 2'],
    [{ game: { ...relay, setup: () => {} } }, 'the first hash is'],
  ])('at the start are told how: %j', (settings, message) => {
    const network = createNetwork(BAD_LINK);
    const peers = [network.join(0), network.join(1, settings)];
    network.runFrames(40);
    expect(peers[0].match.desync).toEqual({ tick: 0, message: expect.stringContaining(message) });
    expect(peers.map(({ match, simulation }) => [match.desync.tick, simulation.tick])).toEqual([
      [0, 0],
      [0, 0],
    ]);
  });

  const nudge = ({ tick, Position }) => tick === 70 && (Position.y[2] += 0.5);
  const drifting = { ...relay, systems: [...relay.systems, nudge] };

  test('later all stop within 60 ticks, and keep states that diff tells apart', () => {
    const network = createNetwork(BAD_LINK);
    const options = { players: 3, goal: 100_000 };
    const peers = [relay, drifting, relay].map((game, player) => network.join(player, { game, options }));
    network.runFrames(300);
    for (const { match } of peers) {
      expect(match.desync).toEqual({
        tick: 120,
        message: expect.stringMatching(/player 2.* at tick 120: entity 2 Position.y is/),
      });
      expect([match.advance([]), match.desyncStates()]).toEqual([false, peers[0].match.desyncStates()]);
    }
    const [own, other] = peers[0].match.desyncStates();
    expect(verifyReplay(relay, peers[0].match.replay()).divergence).toBeUndefined();
    expect(sandbox({ 'a.json': own, 'b.json': other }).tickproof('diff', 'a.json', 'b.json').stdout).toContain(
      'entity 2 Position.y',
    );
  });

  test('in when the game ends do not wait for ever', () => {
    const network = createNetwork(BAD_LINK);
    const peers = [
      network.join(0),
      network.join(1, { game: { ...relay, outcome: ({ tick }) => (tick === 25 ? 'won' : undefined) } }),
    ];
    network.runFrames(200);
    expect(peers.map(({ match }) => [match.desync?.tick, match.outcome])).toEqual([
      [25, undefined],
      [25, undefined],
    ]);
  });

  test('do not stop the players if one is a spectator, or of another match', () => {
    const network = createNetwork();
    const players = [0, 1].map((player) => network.join(player));
    const spectator = network.join('spectator', { game: drifting });
    for (const player of [0, 1]) network.join(player, { id: 'another', seed: 2 });
    network.runFrames(200);
    expectOneRun(players);
    expect(spectator.match.desync.message).toContain('this spectator');
  });
});

test('a match can start from a save', () => {
  const origin = createSimulation(relay);
  run(origin, { ticks: 50 });
  const boxes = [[], []];
  const peers = [0, 1].map((player) => {
    const simulation = loadSave(relay, formatSave(origin));
    const link = { send: (bytes) => boxes[1 - player].push(bytes), receive: () => boxes[player].splice(0) };
    return { simulation, match: joinMatch(simulation, { player, link }) };
  });
  for (let frame = 0; frame < 120; frame++) for (const { match } of peers) match.advance(['go']);
  expect(expectOneRun(peers).start.tick).toBe(50);
});

describe('hostile messages', () => {
  /** Player 1 of a match in progress, with the last message from player 2 and a way to send it others. */
  function victim() {
    const inbox = [];
    const outbox = [];
    const simulation = createSimulation(relay, { options: { goal: 100_000 } });
    const match = joinMatch(simulation, {
      player: 0,
      link: { send: (bytes) => outbox.push(bytes), receive: () => inbox.splice(0) },
    });
    let last = new Uint8Array();
    const link = { send: (bytes) => inbox.push((last = bytes)), receive: () => outbox.splice(0) };
    const other = joinMatch(createSimulation(relay, { options: { goal: 100_000 } }), { player: 1, link });
    for (let frame = 0; frame < 10; frame++) for (const side of [match, other]) side.advance([]);
    return { simulation, match, inbox, last };
  }
  // That of a match with no id.
  const SALT = 0x2545f491;

  test('with a right checksum and any contents never throw, or make a peer play far', () => {
    const { last } = victim();
    const edits = fc.array(fc.tuple(fc.nat(last.length - 5), fc.oneof(fc.nat(3), fc.nat(300), fc.maxSafeNat())), {
      minLength: 1,
      maxLength: 3,
    });
    let readable = 0;
    holds(
      fc.property(fc.array(edits, { minLength: 20, maxLength: 20 }), (all) => {
        const { simulation, match, inbox } = victim();
        for (const changes of all) {
          const out = new ByteWriter();
          for (const [at, byte] of last.slice(0, -4).entries()) {
            const change = changes.find(([place]) => place === at);
            if (change) out.count(change[1]);
            else out.bytes.push(byte);
          }
          inbox.push(out.finish(SALT));
          readable += Number(decodeMessage(inbox.at(-1), SALT) !== undefined);
          match.advance([]);
        }
        expect(simulation.tick).toBeLessThanOrEqual(30);
        expect(verifyReplay(relay, match.replay()).divergence).toBeUndefined();
      }),
    );
    expect(readable).toBeGreaterThan(50);
  });

  test('of random bytes, or of no bytes at all, are ignored', () => {
    const { match, inbox } = victim();
    inbox.push(
      null,
      'text',
      new Uint8Array(100_000),
      ...fc.sample(fc.uint8Array({ maxLength: 60 }), { seed: 1, numRuns: 2000 }),
    );
    expect([match.advance([]), match.desync]).toEqual([true, undefined]);
  });

  test.each([
    ['an axis out of range', 1, [0, 91]],
    ['an unknown action', 1, [4, 0]],
    ["another player's input", 0, [1, 0]],
  ])('with %s change nothing', (_, player, words) => {
    const { match, inbox, last } = victim();
    const blocks = [{ player, start: 0, runs: [[500, words]] }];
    inbox.push(encodeMessage({ ...decodeMessage(last, SALT), blocks }, SALT));
    for (let frame = 0; frame < 20; frame++) match.advance([]);
    expect(match.replay().inputs).toEqual([{ ticks: match.confirmedTick, actions: [] }]);
    expect(match.confirmedTick).toBeLessThan(15);
  });
});

test.each([
  [{ player: 2 }, {}, 'player must be a whole number from 0 to 1, not 2'],
  [{ maxPrediction: 61 }, {}, 'maxPrediction must be a whole number from 0 to 60'],
  [{ link: {} }, {}, 'link must be an object'],
  [{ delay: 1 }, {}, 'unknown setting "delay"'],
  [{}, { players: 9 }, 'a match has 2 to 8 players, and the game has 9 players'],
])('the settings %j are refused', (settings, options, message) => {
  const link = { send() {}, receive: () => [] };
  expect(() => joinMatch(createSimulation(relay, { options }), { player: 0, link, ...settings })).toThrow(message);
});
