import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** The same loopback server under another port, with a delay each way. It lasts for one test. */
export async function delayed(url: string, delayMs: number) {
  const address = new URL(url);
  const port = Number(address.port);
  const sockets = new Set();
  const proxy = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('data', (data) => setTimeout(() => to.write(data), delayMs));
      from.on('close', () => setTimeout(() => to.end(), delayMs));
      from.on('error', () => {});
    }
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    proxy.close();
  });
  address.port = String(proxy.address().port);
  return { url: address.href, cut };
}
