import { copyFile, cp, mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { loadBackend } from '../clusters/backends.ts';
import { reportOn } from '../reports/page/page.ts';
import { homeDir } from '../support/paths.ts';
import type { Rehearsal } from './rehearsal.ts';

/** Ends the attempt, and saves its recording, a report and the cluster's logs in a lasting folder, which it returns. */
export async function keepEvidence({ attempt, lab }: Rehearsal): Promise<string> {
  const { recording, cluster } = attempt.place;
  attempt.stop();
  const root = join(homeDir(), 'failures');
  await mkdir(root, { recursive: true });
  const dir = await mkdtemp(join(root, `${lab.id}-`));
  await copyFile(recording, join(dir, 'recording.jsonl'));
  await writeFile(join(dir, 'report.html'), (await reportOn(recording, () => lab)).html);
  if (cluster) {
    await (await loadBackend(cluster.record.backend)).fetchLogs?.({ dir: cluster.dir, id: cluster.record.id });
    await cp(join(cluster.dir, 'logs'), join(dir, 'logs'), { recursive: true });
  }
  return dir;
}
