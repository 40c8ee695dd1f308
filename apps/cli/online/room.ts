import { randomBytes } from 'node:crypto';
import { RELAY_LIMITS, type RoomStatus, type SeatStatus, SPECTATOR_SEAT } from '../../relay-protocol.js';
import type { Client } from './client.js';

export interface RoomTimes {
  /** From when all players are there to the first tick. */
  readonly countdownMs: number;
  /** How long a match waits for a player who sends nothing. */
  readonly absenceMs: number;
  /** How long a room waits for its match to start. */
  readonly lobbyMs: number;
}

interface Seat {
  readonly token: string;
  client?: Client;
  /** That of the last browser to take the seat. */
  key?: string;
  heardMs: number;
}

/** A shorter silence is not worth a word. */
const NOTICED_SILENCE_MS = 2000;

const newToken = (): string => randomBytes(16).toString('base64url');

/** The seats of one match. It passes messages among them, and knows nothing of the game. */
export class Room {
  isOver = false;
  private readonly seats: readonly Seat[];
  private readonly spectators = new Set<Client>();
  private readonly spectatorToken = newToken();
  private readonly openedMs = performance.now();
  private startMs = Number.POSITIVE_INFINITY;

  constructor(
    players: number,
    private readonly setup: string,
    private readonly times: RoomTimes,
  ) {
    this.seats = Array.from({ length: players }, () => ({ token: newToken(), heardMs: 0 }));
  }

  /** Each seat with the token that opens it, the first player's first. */
  get invitations(): { seat: number; token: string }[] {
    const players = this.seats.map(({ token }, seat) => ({ seat, token }));
    return [...players, { seat: SPECTATOR_SEAT, token: this.spectatorToken }];
  }

  get clients(): Client[] {
    return [...this.seats.flatMap(({ client }) => client ?? []), ...this.spectators];
  }

  get hasStarted(): boolean {
    return performance.now() >= this.startMs;
  }

  join(client: Client, index: number, key: string): void {
    const seat: Seat | undefined = this.seats[index];
    const refusal = this.refusalFor(seat, index, key);
    if (refusal !== undefined) {
      client.end(refusal);
      return;
    }
    if (seat) {
      seat.client?.end('This seat was opened in another tab or browser.');
      Object.assign(seat, { client, key });
    } else this.spectators.add(client);
    client.listeners = {
      onBytes: (bytes) => this.pass(bytes, client, index),
      onRequest: (request) => {
        if (request.type === 'visibility') client.isHidden = request.isHidden;
      },
      onClose: () => {
        if (seat) seat.client = undefined;
        this.spectators.delete(client);
      },
    };
    const invitations = this.invitations.slice(index === 0 ? 1 : -1);
    client.tell({ type: 'welcome', seat: index, players: this.seats.length, setup: this.setup, invitations });
    client.tell(this.status());
  }

  /** Starts or ends the match if it is time, and tells everyone how things stand. */
  update(): void {
    const { seats, times } = this;
    const nowMs = performance.now();
    if (this.hasStarted) {
      const [absent] = seats.filter((seat) => this.silenceOf(seat) > times.absenceMs);
      if (absent)
        this.end(
          `The match is over: player ${seats.indexOf(absent) + 1} ${absenceOf(absent)} for ${times.absenceMs / 1000} s.`,
        );
    } else if (seats.every((seat) => presenceOf(seat) === 'connected')) {
      this.startMs = Math.min(this.startMs, nowMs + times.countdownMs);
    } else {
      this.startMs = Number.POSITIVE_INFINITY;
      if (nowMs - this.openedMs > times.lobbyMs)
        this.end(`The room is closed: not all players came in ${times.lobbyMs / 60_000} minutes.`);
    }
    const status = this.status();
    for (const client of this.clients) client.tell(status);
  }

  end(reason: string): void {
    this.isOver = true;
    for (const client of this.clients) client.end(reason);
  }

  private refusalFor(seat: Seat | undefined, index: number, key: string): string | undefined {
    if (seat) return this.hasStarted && key !== seat.key ? `Someone else is player ${index + 1}.` : undefined;
    const { spectators } = RELAY_LIMITS;
    return this.spectators.size < spectators ? undefined : `This match already has ${spectators} spectators.`;
  }

  private pass(bytes: Buffer, sender: Client, index: number): void {
    if (bytes[0] !== index) {
      sender.end('This page sent a message in the name of another seat.');
      return;
    }
    if (!this.hasStarted) return;
    const isPlayer = index !== SPECTATOR_SEAT;
    if (isPlayer) this.seats[index].heardMs = performance.now();
    for (const { client } of this.seats) if (client !== sender) client?.send(bytes);
    if (isPlayer) for (const spectator of this.spectators) spectator.send(bytes);
  }

  private silenceOf({ heardMs }: Seat): number {
    return performance.now() - Math.max(heardMs, this.startMs);
  }

  private status(): RoomStatus {
    const secondsOf = (ms: number): number => Math.max(0, Math.ceil(ms / 1000));
    const seats = this.seats.map((seat): SeatStatus => {
      const silenceMs = this.silenceOf(seat);
      const secondsLeft = silenceMs > NOTICED_SILENCE_MS ? secondsOf(this.times.absenceMs - silenceMs) : undefined;
      return { presence: presenceOf(seat), pingMs: seat.client?.pingMs, secondsLeft };
    });
    const secondsToStart = Number.isFinite(this.startMs) ? secondsOf(this.startMs - performance.now()) : undefined;
    return { type: 'status', seats, spectators: this.spectators.size, secondsToStart };
  }
}

function presenceOf({ client, key }: Seat): SeatStatus['presence'] {
  if (client) return client.isHidden ? 'hidden' : 'connected';
  return key === undefined ? 'invited' : 'disconnected';
}

function absenceOf({ client }: Seat): string {
  if (client === undefined) return 'was disconnected';
  return client.isHidden ? 'had the tab hidden' : 'sent nothing';
}
