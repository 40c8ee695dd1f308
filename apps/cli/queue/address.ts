import { InputError } from 'tickproof';

export const QUEUE_VARIABLE = 'TICKPROOF_QUEUE';

/** Where a Redis or Valkey server is, and how to log in. */
export interface Address {
  /** The URL without user and password, for messages. */
  readonly name: string;
  readonly host: string;
  readonly port: number;
  readonly db: number;
  readonly isTls: boolean;
  readonly username: string | undefined;
  readonly password: string | undefined;
}

const FORM =
  'redis://HOST[:PORT][/DB], or rediss:// for TLS, with any [USER]:PASSWORD@ percent-encoded before the host';

/** The server of `--queue`, which is true if the flag has no value. No error repeats the text, or a password might show. */
export function addressOf(flag: string | true, environment = process.env): Address {
  const text = (flag === true ? (environment[QUEUE_VARIABLE] ?? '') : flag).trim();
  if (flag === true && text === '') throw new InputError(`give the queue's URL after --queue, or in ${QUEUE_VARIABLE}`);
  const refusal = new InputError(`${flag === true ? QUEUE_VARIABLE : '--queue'} takes ${FORM}`);
  if (!URL.canParse(text)) throw refusal;
  const { protocol, username, password, host, hostname, port, pathname, search, hash } = new URL(text);
  if (!/^rediss?:$/.test(protocol) || hostname === '' || !/^(\/\d{0,5})?$/.test(pathname + search + hash))
    throw refusal;
  const decode = (part: string): string | undefined => {
    try {
      return decodeURIComponent(part) || undefined;
    } catch {
      throw refusal;
    }
  };
  // redis-cli reads a lone word before the @ as a password.
  const [user, secret] = password === '' ? ['', username] : [username, password];
  return {
    name: `${protocol}//${host}${pathname}`,
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port || 6379),
    db: Number(pathname.slice(1)),
    isTls: protocol === 'rediss:',
    username: decode(user),
    password: decode(secret),
  };
}
