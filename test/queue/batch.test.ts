import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { addressOf } from '../../apps/cli/queue/address.js';
import { enlist } from '../../apps/cli/queue/roster.js';
import { Server } from '../../apps/cli/queue/server.js';
import { createCluster, describeWithServer, freePort, LOTTERY, ODD, PASSWORD, until } from './cluster.js';

describeWithServer('a queue', (program) => {
  test('gives the bytes of a local batch, though its first worker comes late, lies elsewhere and is killed', async () => {
    const cluster = await createCluster(program);
    onTestFinished(cluster.close);
    const { tickproof, write, read, lines, redis } = cluster;
    await cluster.startServer();
    write('here/game.ts', LOTTERY);
    write('here/odd.ts', ODD);
    write('here/note.txt', '\0=only on the client');
    write('there/deep/copy.ts', `\ufeff${LOTTERY.replaceAll('\n', '\r\n')}`);
    write('there/deep/odd.ts', ODD.replaceAll('\n', '\r\n'));
    const batch = 'batch game.ts --seeds 1..300 --set note=@note.txt --timeout 100';
    const local = await tickproof(`${batch} --jobs 1 --out local.jsonl`, 'here').done;
    const gate = cluster.gate(Number(lines('played')[150]));

    const client = tickproof(`${batch} --out queued.jsonl --queue`, 'here');
    await client.says(`No worker on redis://127.0.0.1:${cluster.port} has "game.ts"`);
    await enlist(redis, { id: '', fingerprint: '0'.repeat(16), game: 'old.ts', version: '0.0.1', threads: 1 });
    await client.says('1 worker has another fingerprint: "old.ts"');
    const first = tickproof('worker deep/copy.ts --jobs 1', 'there');
    await gate.reached();
    first.kill('SIGKILL');
    // Its output closes only once its child has gone too.
    await first.done;
    gate.open();
    const second = tickproof('worker game.ts --jobs 1', 'here');
    const queued = await client.done;

    expect(read('here/local.jsonl')).toMatch(/"odd":"NaN".*a bad lot/s);
    expect(read('here/queued.jsonl')).toBe(read('here/local.jsonl'));
    expect([queued.status, queued.stdout]).toEqual([1, local.stdout]);
    expect(queued.stderr).toContain(local.stderr);
    expect(queued.stderr + second.output.stderr).not.toContain('w0rd');
    expect(readdirSync(cluster.path('here'))).not.toContain('.tickproof');
    await until(async () => (await cluster.leftovers()).length === 0);
  });

  test('that cannot be reached is named with the cause, and without the password', async () => {
    const cluster = await createCluster(program);
    onTestFinished(cluster.close);
    await cluster.startServer();
    const [here, nowhere] = [cluster.port, await freePort()].map((port) => `127.0.0.1:${port}`);
    const refusals = [
      [`redis://:secret@${nowhere}`, `redis://${nowhere}: nothing listens there`],
      [`redis://:secret@${here}`, `redis://${here}: it refused the user or the password`],
      [`redis://${here}`, `redis://${here}: it needs a password; put :PASSWORD@ before the host`],
      [`redis://:${encodeURIComponent(PASSWORD)}@${here}/99`, `redis://${here}/99: ERR DB index is out of range`],
    ];
    for (const [url, message] of refusals) {
      await expect(Server.connect(addressOf(url))).rejects.toMatchObject({
        name: 'InputError',
        message: `cannot reach ${message}`,
      });
    }
  });
});
