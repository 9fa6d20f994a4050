import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { podName } from '../host.ts';
import { numberOption, withDefault } from '../options.ts';
import { ask, serviceAddress } from '../service.ts';

const options = { url: withDefault('http://queue'), 'job-ms': withDefault('1000') } as const;
const idleMs = 1000;
const timeoutMs = 3000;

/** The worker. It does one job at a time, and a job is all waiting, as for a slow database. */
export async function worker(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options });
  const address = serviceAddress(values.url);
  const jobMs = numberOption('job-ms', values['job-ms'], 10, 10_000);
  console.log(`Taking jobs from ${values.url}. Each is ${jobMs} ms of waiting.`);

  let job = '';
  let lastFailure: string | undefined;
  while (true) {
    // One request hands in the last job and asks for the next. If it fails, the next hands that job in again.
    const path = `/?${new URLSearchParams({ worker: podName(), finished: job })}`;
    const { body, failure } = await ask({ ...address, path }, 'POST', AbortSignal.timeout(timeoutMs));
    if (failure && failure !== lastFailure) console.log(`The queue is out of reach: ${failure}.`);
    lastFailure = failure;
    job = body ?? job;
    if (body) console.log(`Working on job ${body}.`);
    await sleep(body ? jobMs : idleMs);
  }
}
