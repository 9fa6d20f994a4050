import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../../support/atomic-write.ts';
import { ensureTools } from '../../tools/install.ts';
import type { Access, StartRequest } from '../backend.ts';
import { createNode } from './create.ts';
import { offerMetricsServer, supplyWorkload, workloadDigest } from './images.ts';
import { nodeState, removeNode, reviveNode } from './node.ts';
import { awaitReady } from './ready.ts';
import { Site } from './site.ts';

export async function startCluster(request: StartRequest): Promise<Access> {
  const site = new Site(request);
  await ensureTools(['kind', 'kubectl'], request.report, request.signal);
  // Written last, so a cluster without it is half-made. It holds the digest of the workload that the node has.
  const receipt = join(site.dir, 'complete');
  const [state, loaded, digest] = await Promise.all([
    nodeState(site, request.signal),
    readFile(receipt, 'utf8').catch(() => undefined),
    workloadDigest(),
  ]);
  const isNew = !state || !loaded;
  request.report({ label: isNew ? 'Creating the kind cluster' : 'Resuming the kind cluster' });
  if (isNew) {
    await rm(receipt, { force: true });
    // kind locks its kubeconfig with a file, which a killed run leaves behind.
    await rm(`${site.kubeconfig}.lock`, { force: true });
    if (state) await removeNode(site);
  }

  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(request.signal ? [request.signal] : [])]);
  let onRuntime = (): void => {};
  const announced = new Promise<void>((resolve) => {
    onRuntime = resolve;
  });
  const node = isNew ? createNode(site, request, { signal, onRuntime }) : reviveNode(site, state, signal);
  const runtime = Promise.race([announced, node]);
  const ready = node.then(() => {
    request.report({ label: 'Waiting for the node' });
    return awaitReady(site, signal);
  });
  const tasks: Promise<unknown>[] = [runtime, ready];
  if (isNew) tasks.push(supplyWorkload(site, runtime, signal), offerMetricsServer(site, runtime, signal));
  else if (loaded !== digest) tasks.push(supplyWorkload(site, ready, signal));
  // The first failure stops the others, and none is still running when it is reported.
  await Promise.all(tasks.map((task) => task.catch((error) => failed.abort(error))));
  signal.throwIfAborted();
  if (loaded !== digest || isNew) await writeAtomically(receipt, digest);
  return ready;
}
