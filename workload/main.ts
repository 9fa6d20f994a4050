import { obeyHost } from './host.ts';
import { load } from './load.ts';
import { web } from './web.ts';

const roles = new Map([
  ['web', web],
  ['load', load],
]);

try {
  const [name = 'web', ...args] = process.argv.slice(2);
  const role = roles.get(name);
  if (!role) throw new Error(`The first argument must be one of ${[...roles.keys()].join(', ')}, not "${name}".`);
  obeyHost();
  role(args);
} catch (error) {
  console.error((error as Error).message);
  process.exit(2);
}
