import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WebSocket } from 'ws';

/** It looks up no host, and starts no spare processes. */
const PREFERENCES = {
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'dom.ipc.processPrelaunch.enabled': false,
};

/** Starts a headless Firefox and drives its one tab over WebDriver BiDi. Playwright drives only its own build. */
export async function launchFirefox(path: string) {
  const profile = mkdtempSync(join(tmpdir(), 'tickproof-firefox-'));
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  const flags = ['--headless', '--no-remote', '--profile', profile, '--remote-debugging-port', '0', 'about:blank'];
  const child = spawn(path, flags, { env: { ...process.env, HOME: profile }, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  const address = await new Promise<string>((resolve, reject) => {
    let log = '';
    child.stderr.on('data', (text) => {
      log += text;
      const [, found] = /WebDriver BiDi listening on (\S+)\s/.exec(log) ?? [];
      if (found) resolve(found);
    });
    exited.then(() => reject(new Error(`Firefox ended: ${log}`)));
  });
  const socket = new WebSocket(`${address}/session`);
  await once(socket, 'open');

  const replies = [];
  socket.on('message', (data) => {
    const reply = JSON.parse(String(data));
    replies[reply.id]?.(reply);
  });
  const send = async (method: string, params = {}) => {
    const reply = await new Promise((done) =>
      socket.send(JSON.stringify({ id: replies.push(done) - 1, method, params })),
    );
    if (reply.type === 'error') throw new Error(`${method}: ${reply.message}`);
    return reply.result;
  };
  await send('session.new', { capabilities: {} });
  const [{ context }] = (await send('browsingContext.getTree')).contexts;

  return {
    visit: (url: string) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
    /** The value of a script, if that is a text or a number. */
    evaluate: async (expression: string) => {
      const { result, exceptionDetails } = await send('script.evaluate', {
        expression,
        target: { context },
        awaitPromise: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return result.value;
    },
    press: (...keys: string[]) => {
      const actions = keys.flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
      return send('input.performActions', { context, actions: [{ type: 'key', id: 'keyboard', actions }] });
    },
    close: async () => {
      socket.terminate();
      child.kill();
      await exited;
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
