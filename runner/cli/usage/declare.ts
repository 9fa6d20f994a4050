import type { Command, Option } from 'commander';

// biome-ignore lint/suspicious/noExplicitAny: commander passes each command its own arguments and options
type Handler = (...parameters: any[]) => Promise<number> | number;

/** Adds a command. Its code loads only when it runs, so that each starts quickly. The handler gives the exit code.
 * One with no summary is for scalelab's own files to call, and is left out of the help. */
export type Declare = (usage: string, summary: string, options: Option[], load: () => Promise<Handler>) => Command;

export function declarer(program: Command, group: string): Declare {
  return (usage, summary, options, load) => {
    const command = program
      .command(usage, { hidden: summary === '' })
      .description(summary)
      .helpGroup(group);
    for (const option of options) command.addOption(option);
    if (
      options.some((option) => option.long === '--context') &&
      options.some((option) => option.long === '--backend')
    ) {
      command.hook('preAction', async () => {
        const chosen = command.opts();
        if (chosen.context === undefined && chosen.backend !== 'existing') return;
        Object.assign(chosen, await (await import('../share.ts')).resolveShare(chosen));
      });
    }
    return command.action(async (...parameters) => {
      process.exitCode = await (await load())(...parameters);
    });
  };
}
