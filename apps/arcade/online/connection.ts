import type { Link } from 'tickproof/net';
import {
  RateLimit,
  RELAY_LIMITS,
  type Reply,
  type Request,
  type RoomStatus,
  type Welcome,
} from '../../relay-protocol.js';
import { withStorage } from '../storage.js';

const RETRY_MS = 500;
/** The relay speaks several times a second, so a connection that is quiet for this long is dead. */
const QUIET_MS = 5000;
/** By then the relay has ended the match. */
const GIVE_UP_MS = 65_000;
/** A hidden page reads nothing. It keeps the newest messages, and the match asks again for what it missed. */
const MOST_UNREAD = 256;
/** The close code for a message that is too long. */
const TOO_LONG = 1009;
const KEY = 'tickproof key';

function openSocket(onReply: (reply: Reply) => void, onBytes?: (bytes: Uint8Array) => void): WebSocket {
  const socket = new WebSocket(new URL('relay', location.href).href.replace(/^http/, 'ws'));
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }) =>
    typeof data === 'string' ? onReply(JSON.parse(data)) : onBytes?.(new Uint8Array(data));
  return socket;
}

/** Opens a room, and gives the token of its first seat. */
export function createRoom(players: number, setup: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const socket = openSocket((reply) => {
      if (reply.type === 'created') resolve(reply.token);
      else if (reply.type === 'end') reject(new Error(reply.reason));
    });
    const tooLong = `The options are too long for a match, which takes ${RELAY_LIMITS.messageBytes} bytes.`;
    socket.onopen = () => socket.send(JSON.stringify({ type: 'create', players, setup } satisfies Request));
    socket.onclose = ({ code }) => reject(new Error(code === TOO_LONG ? tooLong : 'The server cannot be reached.'));
  });
}

/** This browser's secret. Where storage is forbidden, it lasts until the page is left. */
function ownKey(): string {
  const key = withStorage((storage) => storage.getItem(KEY)) ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
  withStorage((storage) => storage.setItem(KEY, key));
  return key;
}

/** A seat's link through the relay. It connects again whenever it is cut, until the relay ends it. */
export class Connection implements Link {
  /** Undefined while there is no connection. */
  status: RoomStatus | undefined = undefined;
  /** Why it has ended for good. */
  ending: string | undefined = undefined;
  /** The first welcome, or undefined if it ended without one. */
  readonly welcome: Promise<Welcome | undefined>;
  private onWelcome: (welcome?: Welcome) => void = () => {};
  private socket: WebSocket;
  private heardMs = performance.now();
  private triedMs = 0;
  private readonly unread: Uint8Array[] = [];
  private readonly key = ownKey();
  /** Half of what the relay allows, since the network bunches messages up. */
  private readonly rate = new RateLimit(0.5);
  private readonly watchdog = setInterval(() => this.reconnectIfCut(), RETRY_MS);

  constructor(private readonly token: string) {
    this.welcome = new Promise((resolve) => {
      this.onWelcome = resolve;
    });
    this.socket = this.connect();
    document.addEventListener('visibilitychange', () => this.tellVisibility());
  }

  send(bytes: Uint8Array): void {
    const { socket } = this;
    const isClear = socket.readyState === WebSocket.OPEN && socket.bufferedAmount <= RELAY_LIMITS.messageBytes;
    if (isClear && this.rate.allows(bytes.length)) socket.send(bytes as Uint8Array<ArrayBuffer>);
  }

  receive(): Uint8Array[] {
    return this.unread.splice(0);
  }

  end(reason: string): void {
    this.ending ??= reason;
    this.status = undefined;
    clearInterval(this.watchdog);
    this.socket.close();
    this.onWelcome();
  }

  private connect(): WebSocket {
    this.triedMs = performance.now();
    const socket = openSocket(
      (reply) => this.hear(reply),
      (bytes) => this.unread.push(bytes) > MOST_UNREAD && this.unread.shift(),
    );
    socket.onopen = () => {
      this.tellVisibility();
      this.request({ type: 'join', token: this.token, key: this.key });
    };
    return socket;
  }

  private reconnectIfCut(): void {
    const nowMs = performance.now();
    const isQuiet = nowMs - Math.max(this.heardMs, this.triedMs) > QUIET_MS;
    if (this.socket.readyState !== WebSocket.CLOSED && !isQuiet) return;
    // Only a try that was made so late counts, since a page that has slept has not tried at all.
    if (this.triedMs - this.heardMs > GIVE_UP_MS) this.end('The server cannot be reached.');
    else {
      this.status = undefined;
      this.socket.close();
      this.socket = this.connect();
    }
  }

  private hear(reply: Reply): void {
    this.heardMs = performance.now();
    if (reply.type === 'welcome') this.onWelcome(reply);
    else if (reply.type === 'status') this.status = reply;
    else if (reply.type === 'end') this.end(reply.reason);
  }

  private tellVisibility(): void {
    this.request({ type: 'visibility', isHidden: document.hidden });
  }

  private request(request: Request): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }
}
