import { Command } from 'commander';
import { authoring } from './usage/authoring.ts';
import { cluster } from './usage/cluster.ts';
import { declarer } from './usage/declare.ts';
import { explain } from './usage/explain.ts';
import { learning } from './usage/learning.ts';
import { load } from './usage/load.ts';
import { proving } from './usage/proving.ts';
import { sim } from './usage/sim.ts';

const groups = {
  'Learn:': [learning],
  'Understand:': [explain, sim],
  'The cluster:': [cluster, load],
  'Write and prove labs:': [authoring, proving],
};

const footer = `
LAB is an id, its number, or a folder.
Exit codes: 0 passed, 1 not passed, 2 bad input, 3 the environment's fault.`;

export function createProgram(): Command {
  const program = new Command('scalelab')
    .description('Hands-on Kubernetes autoscaling labs, graded from what a real cluster did.')
    .addHelpText('after', footer)
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  for (const [heading, usages] of Object.entries(groups)) {
    for (const declare of usages) declare(declarer(program, heading));
  }
  return program;
}
