import { createSimulation, defineSchema, listOf, Position } from 'tickproof';
import { joinMatch } from 'tickproof/net';

/** Numbers from 0 up to 1, fixed by a seed. */
export function chances(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 8) / 0x1000000;
  };
}

const schema = defineSchema({
  actions: ['go', 'drop'],
  axes: { aim: { min: -90, max: 90 } },
  components: { Position, Runner: {} },
  state: { sum: 0, trail: listOf('u8') },
  options: { players: { default: 2, min: 1, max: 9 }, goal: { default: 150, min: 1, max: 100_000 } },
  events: { moved: { x: 'f64' } },
});

/** Every input counts, so a wrong or late one shows in the hash, and when the game ends depends on the input. */
export const relay = {
  name: 'relay',
  schema,
  ticksPerSecond: 60,
  players: ({ players }) => players,
  setup: ({ spawn, options }) => Array.from({ length: options.players }, () => spawn({ Runner: {}, Position: {} })),
  systems: [
    function race({ Position, Runner, query, input, state, random, emit }) {
      for (const runner of query(Runner)) {
        Position.x[runner] += input.held('go', runner - 1) ? 2 : 1;
        Position.y[runner] += input.axis('aim', runner - 1);
        if (input.pressed('drop', runner - 1)) state.trail = [random.int(0, 9), ...state.trail.slice(0, 4)];
        state.sum = (31 * state.sum + Position.x[runner]) % 9973;
      }
      emit('moved', { x: Position.x[1] });
    },
  ],
  outcome: ({ Position, Runner, query, options }) =>
    query(Runner).some((runner) => Position.x[runner] >= options.goal) ? 'won' : undefined,
};

/** Peers on a simulated link, whose time is counted in frames. */
export function createNetwork({ seed = 1, delay = 1, jitter = 0, loss = 0, repeats = 0, junk = 0 } = {}) {
  const chance = chances(seed);
  const network = { frame: 0, peers: [], isDown: (_peer) => false, join, runFrames };

  function join(player, { game = relay, options = {}, seed: gameSeed = 1, ...settings } = {}) {
    const peer = {
      player,
      inbox: [],
      taken: [],
      waits: 0,
      move: [],
      simulation: createSimulation(game, { seed: gameSeed, options }),
    };
    const send = (bytes) => {
      for (const other of network.peers) {
        if (other === peer || network.isDown(peer) || network.isDown(other)) continue;
        const deliver = (copy) => other.inbox.push({ at: network.frame + delay + Math.floor(chance() * jitter), copy });
        if (chance() >= loss) deliver(bytes);
        if (chance() < repeats) deliver(bytes);
        if (chance() < junk)
          deliver(
            bytes.slice(0, bytes.length + 2 - Math.floor(8 * chance())).map((byte, at) => (at === 3 ? byte + 1 : byte)),
          );
      }
    };
    const receive = () => {
      const due = peer.inbox.filter(({ at }) => at <= network.frame);
      peer.inbox = peer.inbox.filter(({ at }) => at > network.frame);
      return due.map(({ copy }) => copy);
    };
    peer.match = joinMatch(peer.simulation, { player, link: { send, receive }, ...settings });
    network.peers.push(peer);
    return peer;
  }

  function runFrames(count, takesTurn = (_peer) => true) {
    for (let left = count; left > 0; left--, network.frame++) {
      for (const peer of network.peers.filter(takesTurn)) {
        if (chance() < 0.3)
          peer.move = [
            ...['go', 'drop'].filter(() => chance() < 0.5),
            ...(chance() < 0.5 ? [`aim=${1 + Math.floor(90 * chance())}`] : []),
          ];
        if (peer.match.advance(peer.move)) peer.taken.push(peer.move);
        else peer.waits++;
      }
    }
  }
  return network;
}

/** One player's input in a replay, tick by tick. */
export const movesIn = (replay, player) =>
  replay.inputs.flatMap(({ ticks, actions }) => Array(ticks).fill(actions[player] ?? []));
