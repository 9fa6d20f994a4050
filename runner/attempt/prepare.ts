import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cluster } from '../clusters/cluster.ts';
import { writeCommands } from '../clusters/home-env.ts';
import type { Lab } from '../course/lab.ts';
import { fillWorkingCopy } from '../course/working-copy.ts';
import type { ReportActivity } from '../support/activity.ts';
import { workDirIn } from '../support/paths.ts';

export interface Preparation {
  lab: Lab;
  home: string;
  cluster?: Cluster;
  namespace: string;
  withAnswers: boolean;
  report: ReportActivity;
  signal: AbortSignal;
}

/** Marks a working copy whose manifests were rewritten for a shared cluster. */
const sharedMark = '.shared-cluster';

/** Gets the namespace, the kubeconfig and the working copy ready for an attempt. */
export async function prepare({
  lab,
  home,
  cluster,
  namespace,
  withAnswers,
  report,
  signal,
}: Preparation): Promise<void> {
  const dir = workDirIn(home, lab);
  const share = cluster?.record.share;
  await (cluster ? cluster.enter(namespace, report, signal) : writeCommands(home));
  const isAdapted = existsSync(join(dir, sharedMark));
  // Manifests for one sort of cluster do not run on the other, and the learner's edits must not be lost.
  if (existsSync(dir) && isAdapted !== Boolean(share)) renameSync(dir, `${dir}.${Date.now()}`);
  fillWorkingCopy(lab, dir, { withAnswers, fast: cluster?.record.pace === 'fast' });
  if (cluster && share && !isAdapted) {
    const { adaptWorkingCopy } = await import('../clusters/existing/prepare.ts');
    await adaptWorkingCopy(cluster.client, namespace, dir, lab.addons).catch((error) => {
      rmSync(dir, { recursive: true });
      throw error;
    });
    writeFileSync(join(dir, sharedMark), '');
  }
}
