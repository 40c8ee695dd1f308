import type { Hold } from '../../holds.js';
import { type Input, isSameInput } from '../../input.js';

/** The inputs of a run, last hold first, so that branches share what came before them. */
export interface LoggedHold extends Hold {
  readonly earlier: LoggedHold | undefined;
}

/** Writes down the input of the run being played. */
export class InputLog {
  private earlier: LoggedHold | undefined = undefined;
  private actions: Input = [];
  private ticks = 0;

  startFrom(lastHold: LoggedHold | undefined): void {
    this.earlier = lastHold?.earlier;
    this.actions = lastHold?.actions ?? [];
    this.ticks = lastHold?.ticks ?? 0;
  }

  add(input: Input): void {
    if (input !== this.actions) {
      if (!isSameInput(input, this.actions)) {
        this.earlier = this.lastHold();
        this.ticks = 0;
      }
      this.actions = input;
    }
    this.ticks++;
  }

  lastHold(): LoggedHold | undefined {
    const { earlier, actions, ticks } = this;
    return ticks === 0 ? earlier : { earlier, actions, ticks };
  }

  holds(): Hold[] {
    const holds: Hold[] = [];
    for (let at = this.lastHold(); at; at = at.earlier) holds.push({ ticks: at.ticks, actions: at.actions });
    return holds.reverse();
  }
}
