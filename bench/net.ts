// Rollback play: the cost of the worst frame, and the traffic and waiting on a simulated link.
import { createBotController, createSimulation, type Game, run } from 'tickproof';
import { games } from 'tickproof/games';
import { joinMatch, type Link } from 'tickproof/net';
import type { Workload } from './workload.js';

const PREDICTED_TICKS = 8;
const FRAME_MS = 1000 / 60;
const FRAMES = 20_000;
const LOSS = 0.05;

/** What a side does in its worst frame: a restore, and nine ticks with a snapshot of each. It moves through a bot's run. */
export function worstFrame(name: string): Workload {
  const game = games[name];
  const simulation = createSimulation(game, { seed: 7 });
  const start = simulation.snapshot();
  const { inputs } = run(simulation, { bots: Object.keys(game.bots ?? {}).slice(0, 1) });
  const ticks = inputs.flatMap((hold) => Array.from({ length: hold.ticks }, () => hold.actions[0]));
  simulation.restore(start);
  const recent = Array.from({ length: PREDICTED_TICKS + 2 }, () => simulation.snapshot());
  let confirmed = 0;
  return {
    step: () => {
      if (confirmed + PREDICTED_TICKS + 1 >= ticks.length) confirmed = 0;
      simulation.restore(confirmed === 0 ? start : recent[confirmed % recent.length]);
      while (simulation.tick <= confirmed + PREDICTED_TICKS) {
        simulation.step(ticks[simulation.tick]);
        simulation.snapshot(recent[simulation.tick % recent.length]);
      }
      confirmed++;
    },
    checksum: () => 0,
  };
}

/** Two random bots play Poo*Bert at 60 frames a second, with no end, over a link with this round trip. */
export function measureLink(roundTripMs: number): { bytesPerSecond: number; waitingShare: number } {
  const game = { ...games.poobert, outcome: undefined } as Game;
  const inboxes: { readonly dueMs: number; readonly bytes: Uint8Array }[][] = [[], []];
  let [nowMs, sent, waits, draw] = [0, 0, 0, 1];
  const sides = [0, 1].map((player) => {
    const link: Link = {
      send: (bytes) => {
        sent += bytes.length;
        draw = (draw * 48_271) % 0x7fff_ffff;
        if (draw / 0x7fff_ffff >= LOSS) inboxes[1 - player].push({ dueMs: nowMs + roundTripMs / 2, bytes });
      },
      receive: () =>
        inboxes[player]
          .splice(0, inboxes[player].filter(({ dueMs }) => dueMs <= nowMs).length)
          .map(({ bytes }) => bytes),
    };
    const simulation = createSimulation(game, { options: { mode: 'versus' } });
    return {
      match: joinMatch(simulation, { player, link }),
      bots: createBotController(simulation, ['random', 'random']),
    };
  });
  for (let frame = 0; frame < FRAMES; frame++) {
    for (const [player, { match, bots }] of sides.entries()) {
      // The two screens are out of phase.
      nowMs = (frame + 0.4 * player) * FRAME_MS;
      if (!match.advance(bots.read()[player])) waits++;
    }
  }
  return { bytesPerSecond: sent / 2 / ((FRAMES * FRAME_MS) / 1000), waitingShare: waits / 2 / FRAMES };
}
