import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { InputError } from 'tickproof';
import { messageOf, quote } from '../../../core/internal.js';
import { hostInLink, isOwnHost, LOOPBACK } from './host.js';
import { originIn } from './origin.js';
import type { Build, Site } from './site.js';

const DEFAULT_PORTS = Array.from({ length: 20 }, (_, index) => 7357 + index);
const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

/** A web server for files in memory. It never reads the disk. */
interface ArcadeServer {
  readonly url: string;
  /** Replaces the files. From then on, pages listen for further builds. */
  publish(build: Build): void;
}

export interface ServerSettings {
  readonly port?: number;
  /** The address or name to listen on, in place of loopback. */
  readonly host?: string;
  /** Adds the relay for matches. */
  readonly online?: boolean;
}

/**
 * Listens on the given port, or else on the first free one of the defaults. Without a first site, requests
 * wait for a build, since a page that is open from an earlier server asks at once.
 */
export async function startServer(
  first: Site | undefined,
  { port, host, online }: ServerSettings,
): Promise<ArcadeServer> {
  const marked = (files: Site, attribute: string): Site => ({
    ...files,
    'index.html': files['index.html'].replace('<html', `<html ${attribute}`),
  });
  const offered = (files: Site): Site => (online ? marked(files, 'data-online') : files);
  let site = first && offered(first);
  const waiting: (() => void)[] = [];
  let news: string | undefined;
  const listeners = new Set<ServerResponse>();

  const respond = (request: IncomingMessage, response: ServerResponse): void => {
    const { method, headers, url = '' } = request;
    const begin = (status: number, type = 'text/plain'): ServerResponse =>
      response.writeHead(status, {
        'Content-Type': `${type}; charset=utf-8`,
        'Cache-Control': 'no-store',
        'X-Content-Type-Options': 'nosniff',
        'Cross-Origin-Resource-Policy': 'same-origin',
        Allow: 'GET, HEAD',
      });
    const name = url.split('?')[0].slice(1) || 'index.html';
    if (!isOwnHost(headers.host, host))
      begin(403).end(`Open the arcade as localhost or ${hostInLink(host ?? LOOPBACK)}.\n`);
    else if (method !== 'GET' && method !== 'HEAD') begin(405).end('Only GET and HEAD are served.\n');
    else if (site === undefined) waiting.push(() => respond(request, response));
    else if (name === 'origin') begin(200).end(originIn(site['arcade.js'], url.match(/\d+:\d+/g) ?? []));
    else if (Object.hasOwn(site, name)) begin(200, TYPES[extname(name)]).end(site[name]);
    else if (name !== 'builds' || news === undefined || method === 'HEAD') begin(404).end('Not found.\n');
    else {
      begin(200, 'text/event-stream').write(news);
      listeners.add(response.on('close', () => listeners.delete(response)));
    }
  };

  const server = createServer(respond);
  if (online) {
    const { Relay } = await import('../online/relay.js');
    server.on('upgrade', new Relay((header) => isOwnHost(header, host)).upgrade);
  }
  const ports = port === undefined ? [...DEFAULT_PORTS, 0] : [port];
  for (const candidate of ports) {
    try {
      await once(server.listen(candidate, host ?? LOOPBACK), 'listening');
      break;
    } catch (cause) {
      const { code, syscall } = cause as NodeJS.ErrnoException;
      if (host !== undefined && (code === 'EADDRNOTAVAIL' || syscall === 'getaddrinfo')) {
        throw new InputError(
          `cannot listen on ${quote(host)}: it is not an address of this machine; --host 0.0.0.0 takes them all`,
          {},
          { cause },
        );
      }
      if (candidate !== ports.at(-1)) continue;
      const reason = code === 'EADDRINUSE' ? 'it is in use' : messageOf(cause);
      throw new InputError(`cannot listen on port ${candidate}: ${reason}; choose another with --port`, {}, { cause });
    }
  }

  return {
    url: `http://${hostInLink(host ?? LOOPBACK)}:${(server.address() as AddressInfo).port}/`,
    publish: (build) => {
      const id = createHash('sha256').update(build.site['arcade.js']).digest('hex');
      site = marked(offered(build.site), `data-build="${id}"`);
      news = `retry: 1000\ndata: ${JSON.stringify({ id, error: build.error })}\n\n`;
      for (const listener of listeners) listener.write(news);
      for (const resume of waiting.splice(0)) resume();
    },
  };
}
