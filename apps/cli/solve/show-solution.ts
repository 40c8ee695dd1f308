import { formatReplay, type Game, type Replay } from 'tickproof';
import type { Solution } from 'tickproof/testing';
import { quote } from '../../../core/internal.js';
import { counted, failureLines, scriptLines } from '../../../core/testing/internal.js';
import { failureDocument } from '../check/show-report.js';
import type { Settings } from '../flags.js';
import { replayCommand } from '../keep-replay.js';
import { wholeNumberText } from '../output.js';
import type { Attempt } from './attempt.js';
import type { SolveFlags } from './solve-flags.js';

export const lengthOf = ({ inputs }: Replay): number => inputs.reduce((total, { ticks }) => total + ticks, 0);

/** A result as `--json` prints it. */
export function documentOf({ solution, files, seconds }: Attempt, { goal }: SolveFlags): object {
  const { replay, stuck, failure, limit = null, reads } = solution;
  const wayOf = (way: Replay | undefined, file: string | undefined): object => ({
    ticks: way ? lengthOf(way) : null,
    file: file ?? null,
    replay: way ? JSON.parse(formatReplay(way)) : null,
  });
  return {
    ...solution,
    goal,
    limit,
    ...wayOf(replay, files.goal),
    stuck: stuck ? { states: stuck.states, ...wayOf(stuck.replay, files.stuck) } : null,
    failure: failure ? failureDocument(failure, files.failure) : null,
    reads: { tick: reads.tick ?? null, input: reads.input ?? null },
    seconds,
  };
}

/** A result for a person. `name` is the game as it was typed. */
export function* solutionLines(
  result: Attempt,
  game: Game,
  name: string,
  settings: Settings,
  flags: SolveFlags,
): Generator<string> {
  const { solution, files } = result;
  const { replay, stuck, failure, states, limit, verdict, depth } = solution;
  const { goal } = flags;
  const watch = (file: string | undefined): string[] =>
    file === undefined ? [] : [`Watch it: ${replayCommand(file, name, '--watch')}`];
  if (failure?.replay) {
    yield* [...failureLines(game.name, failure, failure.replay), '', ...watch(files.failure)];
    if (replay === undefined) return;
    yield '';
  }
  if (replay) {
    const claim = solution.isShortest
      ? 'and no shorter way exists'
      : 'but the estimate was too high along the way, so a shorter one may exist';
    yield `${game.name}: ${goal} in ${counted(lengthOf(replay), 'tick')}, ${claim}`;
    yield* [...scriptLines(replay), ...watch(files.goal)];
  } else if (verdict === 'impossible') {
    const endings = Object.keys(solution.outcomes).map(quote).join(', ');
    yield `${game.name}: ${quote(goal)} is proved impossible`;
    yield `  ${endings ? `the only outcomes that were reached are ${endings}` : 'no outcome was reached'}`;
  }
  if (limit) {
    if (replay) yield '';
    yield `${game.name}: gave up after ${counted(states, 'state')} at depth ${depth}, ${reasonOf(result, flags)}`;
    yield replay
      ? '  whether the player can get stuck is not known'
      : `  no way of up to ${counted(depth, 'tick')} reaches ${quote(goal)}; a longer one may`;
    if (game.hints && !flags.hints) yield '  the game has hints, which --hints would use';
  }
  if (stuck && replay) yield* ['', ...stuckLines(stuck, states, goal), ...watch(files.stuck)];
  yield '';
  if (!limit) yield `Visited ${solution.complete ? 'all ' : ''}${counted(states, 'state')}, as far as depth ${depth}.`;
  yield* conditionLines([solution], settings);
}

export function reasonOf({ solution: { limit }, isInterrupted }: Attempt, { seconds }: SolveFlags): string {
  if (limit === 'stopped') return isInterrupted ? 'when it was interrupted' : `at the limit of ${seconds} s`;
  if (limit === 'ticks') return 'which is as long as a replay can be';
  return `at the limit of ${limit === 'states' ? '--max-states' : '--max-megabytes'}`;
}

function stuckLines({ states, replay }: NonNullable<Solution['stuck']>, total: number, goal: string): string[] {
  if (replay === undefined) return [`The player cannot get stuck: every state can reach ${quote(goal)}.`];
  const share = `${wholeNumberText(states)} of the ${counted(total, 'state')}`;
  const way = `The shortest way into one takes ${counted(lengthOf(replay), 'tick')}:`;
  return [`${share} cannot reach ${quote(goal)}. ${way}`, ...scriptLines(replay)];
}

/** What some results hold for, and what they rest on. */
export function* conditionLines(solutions: readonly Solution[], { options, paths }: Settings): Generator<string> {
  if (solutions.length === 0) return;
  const given = Object.entries(options).map(
    ([name, value]) => `${name}=${paths[name] ? `@${paths[name]}` : quote(value)}`,
  );
  const others = given.length > 0 ? `${given.join(', ')} and otherwise the default options` : 'the default options';
  yield `This holds for seed ${solutions[0].seed}, with ${others}.`;
  const assumptions = [...new Set(solutions.flatMap((solution) => solution.assumptions))];
  if (assumptions.length > 0) yield* ['It assumes that:', ...assumptions.map((sentence) => `  ${sentence}`)];
  for (const [part, noun] of Object.entries({ tick: 'The tick', input: 'The last input' })) {
    const reader = solutions.map(({ reads }) => reads[part as keyof Solution['reads']]).find(Boolean);
    if (reader) yield `${noun} is part of a state, since ${reader} reads it.`;
  }
  const chance = solutions.reduce((total, { collisionChance }) => total + collisionChance, 0);
  if (chance > 0) yield `The chance that two states shared a 64-bit fingerprint is about ${chance.toExponential(0)}.`;
}
