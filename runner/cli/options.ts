import { InvalidArgumentError, Option } from 'commander';
import { type Pace, paces, type Share } from '../clusters/backend.ts';
import { type BackendName, backendNames } from '../clusters/backends.ts';
import { namePattern } from '../support/names.ts';

export interface ClusterOptions {
  backend?: BackendName;
  pace?: Pace;
  namespace?: string;
  context?: string;
  yes?: boolean;
  /** Worked out from `context` before a command runs. */
  share?: Share;
}

export interface AttemptOptions extends ClusterOptions {
  timeout?: number;
  json?: boolean;
}

function oneOf(choices: readonly string[]): (text: string) => string {
  return (text) => {
    if (choices.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Choose one of ${choices.join(', ')}.`);
  };
}

function namespaceName(text: string): string {
  if (namePattern.test(text)) return text;
  throw new InvalidArgumentError('Use at most 63 lower-case letters, digits and hyphens.');
}

function duration(text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([smh]?)$/i.exec(text) ?? [];
  const seconds = Number(amount) * ({ m: 60, h: 3600 }[unit.toLowerCase()] ?? 1);
  if (seconds > 0 && seconds <= 86_400) return seconds;
  throw new InvalidArgumentError('Give a time of up to a day, such as 90, 90s or 5m.');
}

export const json = (): Option => new Option('--json', 'print one JSON document');
export const namespace = (description = "use this namespace instead of the lab's own"): Option =>
  new Option('-n, --namespace <name>', description).argParser(namespaceName);

export const backend = (): Option =>
  new Option('--backend <name>', backendNames.join(', ')).argParser(oneOf(backendNames));

export const clusterOptions = (): Option[] => [
  backend(),
  new Option('--pace <pace>', "real, or fast to shorten the controller's own periods").argParser(oneOf(paces)),
  new Option('--context <name>', 'use this context of your kubeconfig: an existing cluster'),
  namespace(),
  new Option('-y, --yes', 'agree to what scalelab would ask before it starts'),
];

export const attemptOptions = (): Option[] => [
  ...clusterOptions(),
  new Option('--timeout <time>', 'give an attempt up after this long, such as 90s or 5m').argParser(duration),
  json(),
];
