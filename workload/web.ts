import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { CpuQueue } from './cpu-queue.ts';
import { host, listen, podName } from './host.ts';
import { publisher } from './metrics/publisher.ts';
import { numberOption, withDefault } from './options.ts';

const options = {
  port: withDefault('8080'),
  'cost-ms': withDefault('10'),
  /** How long it takes to warm up. Until then it answers everything with 503, its probe too. */
  'start-seconds': withDefault('0'),
  'cache-mb': withDefault('0'),
  publish: { type: 'string' },
} as const;

/** The published rate is a mean over this many seconds, because a Service does not share requests out evenly. */
const rateSeconds = 5;

/** The web app. Every path but /healthz costs CPU time. It logs one line for each second in which it was asked. */
export function web(args: string[]): void {
  const { values } = parseArgs({ args, options });
  const port = numberOption('port', values.port, 1024, 65_535);
  const costMs = numberOption('cost-ms', values['cost-ms'], 0, 100);
  const warmAt = numberOption('start-seconds', values['start-seconds'], 0, 600) * 1000;
  const queue = new CpuQueue(costMs, Number(host.SCALELAB_CPU_LIMIT) || Number.POSITIVE_INFINITY);
  // Filled, because pages that were never written are not resident.
  const cache = Buffer.alloc(numberOption('cache-mb', values['cache-mb'], 0, 256) * 2 ** 20, 1);
  const publish = publisher('requests_per_second', values.publish);
  const rates: number[] = [];
  const totals = { served: 0, shed: 0 };
  let arrived = 0;

  const server = createServer((request, response) => {
    if (performance.now() < warmAt) return void response.writeHead(503).end('Warming up\n');
    if (request.url === '/healthz') return void response.end(`ok, ${cache.length} bytes cached\n`);
    arrived += 1;
    const accepted = queue.offer(() => {
      totals.served += 1;
      response.end(`Hello from ${podName()}\n`);
    });
    if (accepted) return;
    totals.shed += 1;
    response.writeHead(503).end('Too busy\n');
  });
  server.on('connection', () => queue.giveWay());
  listen(server, port);
  console.log(`Listening on port ${port}. A request costs ${costMs} ms of CPU time.`);

  let servedBefore = 0;
  let reportedAt = performance.now();
  setInterval(() => {
    const now = performance.now();
    const rate = Math.round((arrived * 10_000) / (now - reportedAt)) / 10;
    // A request can be answered in the second after it arrived.
    if (arrived > 0 || totals.served > servedBefore)
      console.log(JSON.stringify({ role: 'web', ...totals, rate, costMs }));
    if (rates.push(rate) > rateSeconds) rates.shift();
    publish(rates.reduce((sum, each) => sum + each) / rateSeconds);
    arrived = 0;
    servedBefore = totals.served;
    reportedAt = now;
  }, 1000);
}
