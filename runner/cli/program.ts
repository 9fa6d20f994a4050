import { Command, type Option } from 'commander';
import type { ExitCode } from '../support/errors.ts';
import { attemptOptions, clusterOptions, json } from './options.ts';

// biome-ignore lint/suspicious/noExplicitAny: commander passes each command its own arguments and options
type Handler = (...parameters: any[]) => Promise<ExitCode | number> | ExitCode;

/** The command line. A command's code loads only when it runs, so that each starts quickly. */
export function createProgram(): Command {
  const program = new Command('scalelab')
    .description('Hands-on Kubernetes autoscaling labs, graded from what a real cluster did.')
    .addHelpText(
      'after',
      '\nLAB is an id, its number, or a folder. Exit codes: 0 passed, 1 not passed, 2 bad input, 3 the environment.',
    )
    .configureOutput({ outputError: () => {} })
    .exitOverride();

  const add = (usage: string, summary: string, options: Option[], load: () => Promise<Handler>): Command => {
    const command = program.command(usage).description(summary);
    for (const option of options) command.addOption(option);
    return command.action(async (...parameters) => {
      process.exitCode = await (await load())(...parameters);
    });
  };

  add(
    'run [LAB]',
    'walk through a lab (the default; without LAB, the course menu)',
    attemptOptions(),
    async () => (await import('./commands/run.ts')).run,
  );
  add('list', 'show the course', [json()], async () => (await import('./commands/list.ts')).list);
  add(
    'progress',
    'show XP, rank and where the recordings are',
    [json()],
    async () => (await import('./commands/progress.ts')).progress,
  );
  add(
    'reset <LAB>',
    'start a lab again, keeping its XP',
    [json()],
    async () => (await import('./commands/reset.ts')).reset,
  );
  add('up', 'start the cluster', [...clusterOptions(), json()], async () => (await import('./commands/cluster.ts')).up);
  add('down', 'remove the cluster', [json()], async () => (await import('./commands/cluster.ts')).down);
  add(
    'shell',
    'open a shell that points at the cluster',
    clusterOptions(),
    async () => (await import('./commands/cluster.ts')).shell,
  );
  add(
    'env',
    'print the exports that point at the cluster',
    [json()],
    async () => (await import('./commands/cluster.ts')).env,
  );
  add(
    'load <SECONDS|stop>',
    "send requests to a Service, from inside the shell's cluster",
    [],
    async () => (await import('./commands/load.ts')).load,
  )
    .option('--url <url>', 'the Service, such as http://hello')
    .option('--rate <count>', 'requests a second', '40');
  add(
    'try <LAB> <SCRIPT>',
    'let a shell script play the learner',
    attemptOptions(),
    async () => (await import('./commands/try.ts')).tryScript,
  )
    .option('--from <step>', "let the lab's solutions play the steps before this one")
    .option('--record <file>', 'write the recording here');
  add(
    'test [LAB...]',
    "play each lab's solution",
    attemptOptions(),
    async () => (await import('./commands/test.ts')).test,
  ).option('--wrong', 'play its wrong answers and its other right ones too');
  return program;
}
