import type { Hold } from '../files/script.js';
import type { Input } from '../input.js';
import { isSameInput } from './hands.js';

/** The inputs of a run, last hold first, so that branches share what came before them. */
export interface Trail extends Hold {
  readonly earlier: Trail | undefined;
}

/** Writes down the input of the run being played. */
export class Tracker {
  private earlier: Trail | undefined = undefined;
  private actions: Input = [];
  private ticks = 0;

  startFrom(trail: Trail | undefined): void {
    this.earlier = trail?.earlier;
    this.actions = trail?.actions ?? [];
    this.ticks = trail?.ticks ?? 0;
  }

  add(input: Input): void {
    if (input !== this.actions) {
      if (!isSameInput(input, this.actions)) {
        this.earlier = this.trail();
        this.ticks = 0;
      }
      this.actions = input;
    }
    this.ticks++;
  }

  trail(): Trail | undefined {
    const { earlier, actions, ticks } = this;
    return ticks === 0 ? earlier : { earlier, actions, ticks };
  }

  holds(): Hold[] {
    const holds: Hold[] = [];
    for (let at = this.trail(); at; at = at.earlier) holds.push({ ticks: at.ticks, actions: at.actions });
    return holds.reverse();
  }
}
