import { obeyHost } from './host.ts';
import { load } from './load.ts';
import { adapter } from './metrics/adapter.ts';
import { queue } from './queue/queue.ts';
import { worker } from './queue/worker.ts';
import { web } from './web.ts';

const roles = new Map<string, (args: string[]) => void | Promise<void>>([
  ['web', web],
  ['load', load],
  ['queue', queue],
  ['worker', worker],
  ['adapter', adapter],
]);

try {
  const [name = 'web', ...args] = process.argv.slice(2);
  const role = roles.get(name);
  if (!role) throw new Error(`The first argument must be one of ${[...roles.keys()].join(', ')}, not "${name}".`);
  obeyHost();
  await role(args);
} catch (error) {
  console.error((error as Error).message);
  process.exit(2);
}
