import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import { RELAY_LIMITS, type Request } from '../../relay-protocol.js';
import { Client } from './client.js';
import { Room, type RoomTimes } from './room.js';

interface Times extends RoomTimes {
  /** How often rooms are updated and round trips measured. */
  readonly updateMs: number;
  /** How long a connection may take to make its first request, or to answer a ping. */
  readonly answerMs: number;
}

const TIMES: Times = { updateMs: 250, answerMs: 10_000, countdownMs: 3000, absenceMs: 60_000, lobbyMs: 30 * 60_000 };

/**
 * Any site may open a WebSocket to any server, so the page's origin must be this server. A proxy says under which name
 * it was reached, in a header that no page can set on a WebSocket.
 */
function isFromOwnPage({ headers }: IncomingMessage): boolean {
  const host = String(headers['x-forwarded-host'] ?? headers.host).toLowerCase();
  return headers.origin === `http://${host}` || headers.origin === `https://${host}`;
}

/** Opens rooms, and lets each connection into the seat that its token names. */
export class Relay {
  private readonly sockets = new WebSocketServer({
    noServer: true,
    maxPayload: RELAY_LIMITS.messageBytes,
    autoPong: false,
  });
  private readonly rooms = new Set<Room>();
  private readonly seats = new Map<string, { readonly room: Room; readonly seat: number }>();
  private readonly newcomers = new Set<Client>();
  private readonly times: Times;
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly isOwnHost: (host: string | undefined) => boolean,
    times: Partial<Times> = {},
  ) {
    this.times = { ...TIMES, ...times };
    this.timer = setInterval(() => this.update(), this.times.updateMs).unref();
  }

  /** For an HTTP server's `upgrade` event. */
  readonly upgrade = (request: IncomingMessage, socket: Duplex, head: Buffer): void => {
    const refuse = (status: number): void => {
      socket.on('error', () => socket.destroy());
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
    };
    if (!this.isOwnHost(request.headers.host) || !isFromOwnPage(request)) refuse(403);
    else if (request.url !== '/relay') refuse(404);
    else if (this.newcomers.size >= RELAY_LIMITS.newcomers) refuse(503);
    else {
      this.sockets.handleUpgrade(request, socket, head, (opened) => {
        const client: Client = new Client(opened, {
          onRequest: (first) => this.answer(client, first),
          onBytes: () => {},
          onClose: () => this.newcomers.delete(client),
        });
        this.newcomers.add(client);
      });
    }
  };

  close(): void {
    clearInterval(this.timer);
    for (const socket of this.sockets.clients) socket.terminate();
  }

  private answer(client: Client, request: Request): void {
    if (request.type === 'visibility') client.isHidden = request.isHidden;
    else if (request.type === 'create') this.create(client, request.players, request.setup);
    else {
      const place = this.seats.get(request.token);
      this.newcomers.delete(client);
      if (place) place.room.join(client, place.seat, request.key);
      else client.end('There is no match at this link. It has ended, or the link is incomplete.');
    }
  }

  private create(client: Client, players: number, setup: string): void {
    const { rooms } = this;
    if (players < 2 || players > RELAY_LIMITS.players) {
      client.end(`A match has 2 to ${RELAY_LIMITS.players} players.`);
      return;
    }
    // Rooms that were made and left must not keep new ones out.
    const unused = [...rooms].find((room) => !room.hasStarted && room.clients.length === 0);
    if (rooms.size >= RELAY_LIMITS.rooms && unused) this.remove(unused);
    if (rooms.size >= RELAY_LIMITS.rooms) {
      client.end(`The server already has ${RELAY_LIMITS.rooms} matches. Try again later.`);
      return;
    }
    const room = new Room(players, setup, this.times);
    rooms.add(room);
    for (const { seat, token } of room.invitations) this.seats.set(token, { room, seat });
    client.tell({ type: 'created', token: room.invitations[0].token });
    client.close();
  }

  private remove(room: Room): void {
    this.rooms.delete(room);
    for (const { token } of room.invitations) this.seats.delete(token);
  }

  private update(): void {
    const { answerMs } = this.times;
    for (const client of this.newcomers) if (performance.now() - client.openedMs > answerMs) client.close();
    for (const room of this.rooms) {
      room.update();
      for (const client of room.clients) client.checkAlive(answerMs);
      if (room.isOver) this.remove(room);
    }
  }
}
