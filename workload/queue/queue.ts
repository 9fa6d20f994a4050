import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { listen } from '../host.ts';
import { publisher } from '../metrics/publisher.ts';
import { numberOption, withDefault } from '../options.ts';
import { Jobs } from './jobs.ts';

const port = 8080;
const options = { capacity: withDefault('1000'), publish: { type: 'string' } } as const;

/** The queue. A GET adds a job, so that the load generator can fill it and cannot empty it. A worker POSTs. */
export function queue(args: string[]): void {
  const { values } = parseArgs({ args, options });
  const capacity = numberOption('capacity', values.capacity, 1, 10_000);
  const publish = publisher('queue_depth', values.publish);
  const jobs = new Jobs(capacity);
  const workers = new Set<string>();

  const server = createServer(({ method, url = '' }, response) => {
    if (url === '/healthz') return void response.end('ok\n');
    if (method !== 'POST') return void (jobs.add() ? response.end('Queued\n') : response.writeHead(503).end('Full\n'));
    const query = new URLSearchParams(url.split('?')[1]);
    const worker = query.get('worker');
    if (!worker) return void response.writeHead(400).end('Say who asks: POST /?worker=POD\n');
    if (jobs.finish(Number(query.get('finished')), worker)) workers.add(worker);
    response.end(String(jobs.take(worker, performance.now()) ?? ''));
  });
  listen(server, port);
  console.log(`Listening on port ${port}. There is room for ${capacity} jobs.`);

  let seconds = 0;
  setInterval(() => {
    const { depth, done } = jobs;
    console.log(JSON.stringify({ role: 'queue', seconds: ++seconds, depth, done, workers: [...workers] }));
    workers.clear();
    publish(depth);
  }, 1000);
}
