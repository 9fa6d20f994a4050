import { homeEnv } from '../../runner/clusters/home-env.ts';
import { findLab } from '../../runner/course/course.ts';
import { fillWorkingCopy } from '../../runner/course/working-copy.ts';
import { workDirIn } from '../../runner/support/paths.ts';
import { kubectlIn, reachFirstReading } from './cycle.ts';
import { type Scenario, scalelab, stopwatch } from './scenario.ts';
import { hasProc, memoryOfTree, peakDuring } from './usage.ts';

export const testOnKind: Scenario = async (home, signal) => {
  const { durationMs } = await scalelab(home, ['test', '05', '--backend', 'kind'], signal);
  return { seconds: [durationMs / 1000] };
};

/** The cluster's processes all descend from scalelab's, which is counted too. */
export const testOnEmbedded: Scenario = async (home, signal) => {
  const test = scalelab(home, ['test', '05', '--backend', 'embedded'], signal);
  const mebibytes = hasProc ? [await peakDuring(test, () => memoryOfTree(test.pid ?? 0), 1000)] : [];
  return { seconds: [(await test).durationMs / 1000], mebibytes };
};

/** Starts an embedded cluster at the fast pace. Resolves to a working copy of lab 05. */
export async function upWithLab(home: string, signal: AbortSignal): Promise<string> {
  const lab = findLab('05');
  await scalelab(home, ['up', '--backend', 'embedded', '--pace', 'fast', '--namespace', lab.namespace], signal);
  fillWorkingCopy(lab, workDirIn(home, lab), { withAnswers: true, fast: true });
  return workDirIn(home, lab);
}

/** The same commands as on the stock cluster. */
export const firstReading: Scenario = async (home, signal) => {
  const elapsed = stopwatch();
  await reachFirstReading(kubectlIn(await upWithLab(home, signal), homeEnv(home), signal));
  return { firstReading: [elapsed()] };
};
