import { isIP, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

export const LOOPBACK = '127.0.0.1';

/**
 * Whether a request's Host header names this server. Any other name is a web site's, pointed at this machine to read
 * from it, which cannot be done with an address. The port may be a forwarded one.
 */
export function isOwnHost(header: string | undefined, host: string | undefined): boolean {
  const [, inBrackets, plain] = /^(?:\[(.+)\]|([^:]+))(?::\d+)?$/.exec(header?.toLowerCase() ?? '') ?? [];
  const name = inBrackets ?? plain ?? '';
  if ([LOOPBACK, 'localhost', '::1'].includes(name)) return true;
  return host !== undefined && (name === host.toLowerCase() || isIP(name) !== 0);
}

/** The host as it stands in a link. For all addresses at once, it is one that other machines can reach. */
export function hostInLink(host: string, interfaces = networkInterfaces): string {
  if (host !== '0.0.0.0' && host !== '::') return isIPv6(host) ? `[${host}]` : host;
  const addresses = Object.values(interfaces()).flatMap((list) => list ?? []);
  return addresses.find(({ internal, family }) => !internal && family === 'IPv4')?.address ?? LOOPBACK;
}
