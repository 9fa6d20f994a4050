import { attemptOptions, json } from '../options.ts';
import type { Declare } from './declare.ts';

export function learning(add: Declare): void {
  add(
    'run [LAB]',
    'walk through a lab (the default; without LAB, the course menu)',
    attemptOptions(),
    async () => (await import('../commands/run.ts')).run,
  );
  add(
    'answer <LAB> <STEP> [ANSWER...]',
    "answer an open lab's question from a script or a second terminal",
    [],
    async () => (await import('../commands/answer.ts')).answer,
  );
  add(
    'list [PATH]',
    'show the course, or a folder of labs',
    [json()],
    async () => (await import('../commands/list.ts')).list,
  );
  add(
    'progress',
    'show XP, rank and where the recordings are',
    [json()],
    async () => (await import('../commands/progress.ts')).progress,
  );
  add(
    'reset <LAB>',
    'start a lab again, keeping its XP',
    [json()],
    async () => (await import('../commands/reset.ts')).reset,
  );
}
