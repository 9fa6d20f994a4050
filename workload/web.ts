import { createServer } from 'node:http';
import { hostname } from 'node:os';
import { parseArgs } from 'node:util';
import { CpuQueue } from './cpu-queue.ts';
import { host, listen } from './host.ts';
import { numberOption } from './options.ts';

const withDefault = (value: string): { type: 'string'; default: string } => ({ type: 'string', default: value });
const options = {
  port: withDefault('8080'),
  'cost-ms': withDefault('10'),
  /** How long it takes to warm up. Until then it answers everything with 503, its probe too. */
  'start-seconds': withDefault('0'),
} as const;

/** The web app. Every path but /healthz costs CPU time. It logs one line for each second in which it was asked. */
export function web(args: string[]): void {
  const { values } = parseArgs({ args, options });
  const port = numberOption('port', values.port, 1024, 65_535);
  const costMs = numberOption('cost-ms', values['cost-ms'], 0, 100);
  const warmAt = numberOption('start-seconds', values['start-seconds'], 0, 600) * 1000;
  const queue = new CpuQueue(costMs, Number(host.SCALELAB_CPU_LIMIT) || Number.POSITIVE_INFINITY);
  const totals = { served: 0, shed: 0 };
  let arrived = 0;

  const server = createServer((request, response) => {
    if (performance.now() < warmAt) return void response.writeHead(503).end('Warming up\n');
    if (request.url === '/healthz') return void response.end('ok\n');
    arrived += 1;
    const accepted = queue.offer(() => {
      totals.served += 1;
      response.end(`Hello from ${hostname()}\n`);
    });
    if (accepted) return;
    totals.shed += 1;
    response.writeHead(503).end('Too busy\n');
  });
  server.on('connection', () => queue.giveWay());
  listen(server, port);
  console.log(`Listening on port ${port}. A request costs ${costMs} ms of CPU time.`);

  let reportedAt = performance.now();
  setInterval(() => {
    const now = performance.now();
    const rate = Math.round((arrived * 10_000) / (now - reportedAt)) / 10;
    if (arrived > 0) console.log(JSON.stringify({ role: 'web', ...totals, rate, costMs }));
    arrived = 0;
    reportedAt = now;
  }, 1000);
}
