import type { Declare } from './declare.ts';

export function load(add: Declare): void {
  add(
    'load <SECONDS|stop>',
    "send requests to a Service, from inside the shell's cluster",
    [],
    async () => (await import('../commands/load.ts')).load,
  )
    .option('--url <url>', 'the Service, such as http://hello')
    .option('--rate <count>', 'requests a second', '40');
}
