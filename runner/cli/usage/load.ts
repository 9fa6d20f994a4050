import { Option } from 'commander';
import type { Declare } from './declare.ts';

const aim = (): Option[] => [
  new Option('--url <url>', 'the Service, such as http://hello'),
  new Option('--only', "replace or stop only this URL's load, and leave the rest running"),
];

export function load(add: Declare): void {
  add(
    'load <SECONDS|stop>',
    "send requests to a Service, from inside the shell's cluster",
    aim(),
    async () => (await import('../commands/load.ts')).load,
  ).option('--rate <count>', 'requests a second', '40');
  add(
    'traffic <PROFILE>',
    'the same at a rate that changes, such as 4x1,4-40x3',
    aim(),
    async () => (await import('../commands/load.ts')).traffic,
  ).option('--waves <count>', 'how many times to play the profile', '1');
}
