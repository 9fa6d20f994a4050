import { InvalidArgumentError, Option } from 'commander';
import type { Shard } from '../../play/schedule.ts';
import { attemptOptions, json } from '../options.ts';
import type { Declare } from './declare.ts';

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

function shard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,3})\/(\d{1,3})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Give I/N with I from 1 to N, such as 2/3.');
}

const seed = (): Option =>
  new Option('--seed <number>', 'put shuffled steps in the order that this gives').argParser(wholeNumber(0, 2 ** 31));
const lab = (): Option => new Option('--lab <path>', 'grade against this lab, which may be outside the course');

export function proving(add: Declare): void {
  add(
    'try <LAB> <SCRIPT>',
    'let a shell script play the learner',
    [...attemptOptions(), seed()],
    async () => (await import('../commands/try.ts')).tryScript,
  )
    .option('--from <step>', "let the lab's solutions play the steps before this one")
    .option('--record <file>', 'write the recording here');
  add(
    'test [LAB...]',
    "play each lab's solution",
    [...attemptOptions(), seed()],
    async () => (await import('../commands/test.ts')).test,
  )
    .option('--wrong', 'play its wrong answers and its other right ones too')
    .option('--match <text>', 'play only the proofs, wrong answers included, whose name holds this text')
    .option('--shard <I/N>', 'play part I of N parts of about equal length', shard)
    .option('--jobs <number>', 'run this many clusters side by side', wholeNumber(1, 32))
    .option('--junit <file>', 'write the results as JUnit XML');
  add(
    'grade <RECORDING>',
    'give the verdicts of a recording, with no cluster',
    [lab(), json()],
    async () => (await import('../commands/grade.ts')).grade,
  );
  add(
    'report <RECORDING>',
    'draw a recording and its verdicts as one HTML page',
    [lab(), new Option('-o, --output <file>', 'write the page here').makeOptionMandatory()],
    async () => (await import('../commands/report.ts')).report,
  );
}
