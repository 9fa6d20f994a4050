import { attemptOptions } from '../options.ts';
import type { Declare } from './declare.ts';

export function proving(add: Declare): void {
  add(
    'try <LAB> <SCRIPT>',
    'let a shell script play the learner',
    attemptOptions(),
    async () => (await import('../commands/try.ts')).tryScript,
  )
    .option('--from <step>', "let the lab's solutions play the steps before this one")
    .option('--record <file>', 'write the recording here');
  add(
    'test [LAB...]',
    "play each lab's solution",
    attemptOptions(),
    async () => (await import('../commands/test.ts')).test,
  )
    .option('--wrong', 'play its wrong answers and its other right ones too')
    .option('--match <text>', 'play only the proofs, wrong answers included, whose name holds this text');
}
