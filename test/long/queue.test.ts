import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { Queue } from 'bullmq';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { addressOf } from '../../apps/cli/queue/address.js';
import { Mailbox } from '../../apps/cli/queue/mailbox.js';
import { encode } from '../../apps/cli/queue/messages.js';
import { readRoster } from '../../apps/cli/queue/roster.js';
import { Server } from '../../apps/cli/queue/server.js';
import { createCluster, describeWithServer, freePort, LOTTERY, ODD, TAPS, until } from '../queue/cluster.js';

type Cluster = Awaited<ReturnType<typeof createCluster>>;
type Started = ReturnType<Cluster['start']>;

const BATCH = 'batch game.ts --seeds 1..400 --timeout 100';

describeWithServer('a queued batch', (program) => {
  let cluster: Cluster;
  let server: Started;
  let workers: Started[];
  let lots: number[];
  let local: Awaited<Started['done']>;

  beforeAll(async () => {
    cluster = await createCluster(program);
    cluster.write('game.ts', LOTTERY);
    cluster.write('odd.ts', ODD);
    server = await cluster.startServer('--appendonly', 'yes', '--appendfsync', 'always');
    workers = [1, 2].map(() => cluster.tickproof('worker game.ts --jobs 1'));
    local = await cluster.tickproof(`${BATCH} --jobs 1 --out local.csv`).done;
    lots = cluster.lines('played').map(Number);
    await Promise.all(workers.map((worker) => worker.says('Serving')));
  });
  afterEach(() => until(async () => (await cluster.leftovers()).length === 0));
  afterAll(() => cluster?.close());

  const expectLocalResult = async (client, file: string) => {
    const { status, stdout, stderr } = await client.done;
    expect([status, stdout, cluster.read(file)]).toEqual([1, local.stdout, cluster.read('local.csv')]);
    expect(stderr).toContain(local.stderr);
  };
  const workerOf = (pid: number) => workers.find((worker) => worker.pid === pid);

  test('outlasts restarts of the server, with and without its data, as does a second client', async () => {
    const gates = [100, 300].map((index) => cluster.gate(lots[index]));
    const clients = ['a', 'b'].map((name) => cluster.tickproof(`${BATCH} --queue --out ${name}.csv`));
    await until(async () => (await cluster.redis.keys('tickproof:client:*[^s]')).length === 2);
    for (const [index, flags] of [['--appendonly', 'yes'], []].entries()) {
      await gates[index].reached();
      server.kill('SIGKILL');
      await server.done;
      gates[index].open();
      server = await cluster.startServer(...flags);
    }
    await expectLocalResult(clients[0], 'a.csv');
    await expectLocalResult(clients[1], 'b.csv');
    expect(clients[0].output.stderr).toMatch(/Lost redis:\S+ Waiting.*is back/s);
  });

  test('counts a seed once, though two workers in turn stall on it, and finish it after a third has taken it', async () => {
    const gate = cluster.gate(lots[200]);
    const client = cluster.tickproof(`${BATCH} --queue --out stalled.csv`);
    const first = workerOf(await gate.reached(1));
    first.kill('SIGSTOP');
    const second = workerOf(await gate.reached(2));
    second.kill('SIGSTOP');
    workers.push(cluster.tickproof('worker game.ts --jobs 1'));
    await gate.reached(3);
    for (const worker of [first, second]) worker.kill('SIGCONT');
    gate.open();
    await expectLocalResult(client, 'stalled.csv');
    workers[2].kill('SIGTERM');
    expect((await workers.pop().done).status).toBe(143);
  });

  test('goes on from the finished seeds after Ctrl-C, and after a kill', async () => {
    const command = `${BATCH} --queue --out resumed.csv`;
    const saved = () => {
      const [name] = readdirSync(cluster.path('.tickproof')).filter((one) => one.endsWith('.resume'));
      return name ? JSON.parse(cluster.read(`.tickproof/${name}`)).summary.runs : 0;
    };
    cluster.write('.tickproof/other');
    const gates = [100, 399].map((index) => cluster.gate(lots[index]));
    for (const [index, signal] of ['SIGINT', 'SIGKILL'].entries()) {
      const before = saved();
      const client = cluster.tickproof(command);
      await gates[index].reached();
      await until(() => saved() > before);
      client.kill(signal);
      expect((await client.done).status).toBe([130, null][index]);
      // The workers drop the jobs of a client that has gone, even the one that is held up.
      await until(async () => (await cluster.leftovers()).length === 0);
      gates[index].open();
    }
    const finished = saved();
    cluster.write('played');
    await expectLocalResult(cluster.tickproof(command), 'resumed.csv');
    expect(cluster.lines('played').map(Number).sort()).toEqual(lots.slice(finished).sort());
    expect(readdirSync(cluster.path(''), { recursive: true }).filter((name) => /\.(tmp|resume)$/.test(name))).toEqual(
      [],
    );
  });

  test('loses only the seed that kills its process, and no worker', async () => {
    cluster.write(`crash-${lots[29]}`);
    onTestFinished(() => rmSync(cluster.path(`crash-${lots[29]}`)));
    await cluster.tickproof('batch game.ts --seeds 1..60 --timeout 100 --queue --out crashed.csv').done;
    const error = '"lottery, tick 0: it did not end: its process was killed by SIGKILL"';
    const row = `lottery,30,0,,,,,,,,${error},tickproof run game.ts --seed 30`;
    expect(cluster.lines('crashed.csv')).toEqual(cluster.lines('local.csv').slice(0, 61).with(30, row));
    expect(await readRoster(cluster.redis)).toHaveLength(2);
  });

  test('is refused by a worker if its job or task is not valid, and stops at a reply that is not', async () => {
    const { redis } = cluster;
    const [{ fingerprint }] = await readRoster(redis);
    const queue = new Queue(fingerprint, { connection: redis, prefix: 'tickproof' });
    const mailbox = new Mailbox(redis, 'me');
    await mailbox.renew();
    await queue.add('junk', { kind: 'shell' });
    await queue.add('batch', { client: 'me', id: 'a', kind: 'batch', isWatched: false, task: '{"game":1}' });
    expect(JSON.parse((await mailbox.take(redis))[0]).error.message).toMatch(
      'a task from the queue is not valid at game',
    );
    await until(() => workers.some(({ output }) => output.stderr.includes('a job from the queue is not valid')));
    await mailbox.remove();

    const gate = cluster.gate(lots[0]);
    onTestFinished(gate.open);
    const client = cluster.tickproof('batch game.ts --seeds 1 --timeout 100 --queue --out local.csv');
    const rows = cluster.read('local.csv');
    await gate.reached();
    const [{ data }] = await queue.getActive();
    await new Mailbox(redis, data.client).post(encode({ id: data.id, result: { rows: [], milliseconds: 1 } }));
    expect(await client.done).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('seeds 1..1, and sent other'),
    });
    expect(cluster.read('local.csv')).toBe(rows);
  });
});

describeWithServer('on a worker whose game lies elsewhere', (program) => {
  let cluster: Cluster;
  const inBoth = (line: string) =>
    Promise.all(
      ['--jobs 2', '--queue'].map((where) => cluster.tickproof(`${line} ${where}`, where.split(/\W+/)[1]).done),
    );

  beforeAll(async () => {
    cluster = await createCluster(program);
    for (const folder of ['jobs', 'queue', 'far/away']) cluster.write(`${folder}/g.ts`, TAPS);
    await cluster.startServer();
    await cluster.tickproof('worker away/g.ts --jobs 2', 'far').says('Serving');
  });
  afterAll(() => cluster?.close());

  test('a check gives the report, corpus and coverage of local threads, with the paths of the client', async () => {
    const [local, queued] = await inBoth('check g.ts --set bug=nan --runs 5 --json --corpus runs --lcov lcov.info');
    expect(JSON.parse(queued.stdout)).toMatchObject({
      runs: 5,
      warnings: [{ message: expect.stringMatching(/ \(g\.ts:6\)$/) }],
      unreached: [5, 6, 7].map((line) => ({ file: 'g.ts', line })),
    });
    expect([queued.status, queued.stdout]).toEqual([0, local.stdout]);
    expect(cluster.read('queue/lcov.info')).toBe(cluster.read('jobs/lcov.info'));
    expect(readdirSync(cluster.path('queue/runs'))).toEqual(readdirSync(cluster.path('jobs/runs')));
  });

  test('an interrupted check goes on from its finished runs', async () => {
    const command = 'check g.ts --set bug=none --seconds 600 --queue';
    const runsWhenInterrupted = async () => {
      const client = cluster.tickproof(command, 'queue');
      await until(async () => (await cluster.redis.keys('tickproof:*:lock')).length === 2);
      client.kill('SIGINT');
      const { status, stderr } = await client.done;
      expect(status).toBe(130);
      await until(async () => (await cluster.leftovers()).length === 0);
      return { stderr, runs: /Nothing had failed in ([\d,]+) runs/.exec(stderr)[1] };
    };
    const { runs } = await runsWhenInterrupted();
    expect((await runsWhenInterrupted()).stderr).toContain(`Going on after the ${runs} runs`);
  });

  test('mutate gives the statuses of local threads', async () => {
    const [local, queued] = await inBoth('mutate g.ts --only g.ts:4 --set bug=none --effort 0.05 --json');
    expect(new Set(JSON.parse(queued.stdout).mutants.map(({ status }) => status))).toEqual(
      new Set(['caught', 'missed']),
    );
    expect([queued.status, queued.stdout]).toEqual([0, local.stdout]);
  });
});

describeWithServer('a connection to a queue', (program) => {
  test('may use TLS, with a certificate that it trusts and no other', async () => {
    const cluster = await createCluster(program);
    onTestFinished(cluster.close);
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key -out cert -subj /CN=t';
    await cluster.start('openssl', `${request} -addext subjectAltName=IP:127.0.0.1`.split(' ')).done;
    const port = await freePort();
    await cluster.startServer(
      ...`--tls-port ${port} --tls-cert-file cert --tls-key-file key --tls-auth-clients no`.split(' '),
    );
    const url = cluster.url.replace('redis:', 'rediss:').replace(/\d+$/, String(port));
    await expect(Server.connect(addressOf(url))).rejects.toThrow(/self.signed certificate/);
    cluster.tickproof(`worker pepita --jobs 1 --queue ${url}`, '', { NODE_EXTRA_CA_CERTS: cluster.path('cert') });
    await until(async () => (await readRoster(cluster.redis)).length === 1);
  });

  test('is given up with status 2 if nothing answers', async () => {
    const cluster = await createCluster(program);
    const silent = createServer((socket) => socket.on('error', () => {})).listen(0, '127.0.0.1');
    onTestFinished(() => Promise.all([cluster.close(), silent.close()]));
    await once(silent, 'listening');
    const host = `127.0.0.1:${silent.address().port}`;
    expect(await cluster.tickproof(`batch pepita --queue redis://:secret@${host}`).done).toEqual({
      status: 2,
      stdout: '',
      stderr: `tickproof: cannot reach redis://${host}: no answer in 6 s\n`,
    });
  });
});
