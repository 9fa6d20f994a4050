import { type CheckSchema, onCluster, onWorkload } from '../options.ts';
import { boundedAtMax } from './bounded.ts';
import { cleanedUp } from './cleaned-up.ts';
import { metricsRepaired } from './metrics-repaired.ts';
import { ScaledDown } from './scaled-down.ts';
import { scaledUp } from './scaled-up.ts';
import { autoscaled, metricsServed, nodeReady, serving, underLoad } from './set-up.ts';

/** Checks on an HPA's cycle, from the cluster to the clean-up. */
export const hpaChecks: Record<string, CheckSchema> = {
  nodeReady: onCluster(({ world }) => nodeReady(world)),
  metricsServed: onCluster(({ world }) => metricsServed(world)),
  serving: onWorkload([], serving),
  autoscaled: onWorkload(['min', 'max', 'cpu', 'window'], autoscaled),
  underLoad: onWorkload([], underLoad),
  scaledUp: onWorkload(['cpu'], scaledUp),
  metricsRepaired: onWorkload(['cpu'], metricsRepaired),
  boundedAtMax: onWorkload(['max', 'cpu'], boundedAtMax),
  scaledDown: onWorkload(['min', 'cpu', 'window'], (scaling, goal) => new ScaledDown(scaling, goal)),
  cleanedUp: onWorkload([], cleanedUp),
};
