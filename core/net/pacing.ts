/** A player who is this many ticks ahead, on average over so many reports, skips a tick. */
const MOST_LEAD = 1.5;
const REPORTS = 12;

/**
 * Slows the player who runs ahead, who would otherwise do all the rolling back. Each side sees the other late by the
 * same delay, so half the difference between their views is the true lead.
 */
export class Pacing {
  private readonly sums: number[];
  private readonly counts: number[];

  constructor(players: number) {
    this.sums = Array(players).fill(0);
    this.counts = Array(players).fill(0);
  }

  /** Notes how far this side is ahead of a player in its own view, and how far that player is ahead in theirs. */
  report(player: number, ownLead: number, theirLead: number): void {
    this.sums[player] += (ownLead - theirLead) / 2;
    this.counts[player]++;
  }

  shouldSkip(): boolean {
    const { sums, counts } = this;
    let isAhead = false;
    for (let player = 0; player < sums.length; player++) {
      if (counts[player] < REPORTS) continue;
      isAhead ||= sums[player] / counts[player] >= MOST_LEAD;
      sums[player] = 0;
      counts[player] = 0;
    }
    return isAhead;
  }
}
