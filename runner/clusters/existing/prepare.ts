import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAllDocuments, stringify } from 'yaml';
import type { KubeObject } from '../../../graders/recording/objects.ts';
import { hasStatus } from '../../kube/api-error.ts';
import type { KubeClient } from '../../kube/client.ts';
import { EnvironmentError, UsageError } from '../../support/errors.ts';
import { packagePath } from '../../support/paths.ts';
import { readTextFile } from '../../support/text-file.ts';
import { adapt, type Manifest, program } from './adapt.ts';
import { collectionOf, isOurs, managedKinds } from './ours.ts';

const configMap = (name: string, data: Record<string, string>): Manifest & { apiVersion: string; data: object } =>
  adapt({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });

/** Puts the workload's program where the namespace's pods can mount it. */
export async function deliverProgram(client: KubeClient, namespace: string): Promise<void> {
  const object = configMap(program.configMap, {
    [program.file]: readFileSync(packagePath('dist', program.file), 'utf8'),
  });
  const collection = `/api/v1/namespaces/${namespace}/configmaps`;
  await refuseStrangers(client, namespace, [object]);
  await client.create(collection, object).catch((error) => {
    if (hasStatus(error, 409)) return client.patch(`${collection}/${program.configMap}`, object);
    if (!hasStatus(error, 404)) throw error;
    throw new EnvironmentError(
      `The cluster has no namespace ${namespace}. Check --namespace, or ask the cluster's owner for one.`,
    );
  });
}

/** Rewrites a fresh working copy for a shared cluster. Its add-ons become notes, so that applying one changes nothing. */
export async function adaptWorkingCopy(
  client: KubeClient,
  namespace: string,
  dir: string,
  addons: string[],
): Promise<void> {
  const rewrites = readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.ya?ml$/.test(file))
    .map((file) => {
      const addon = addons.find((name) => file === `${name}.yaml`);
      const note = { note: `The ${addon} of a shared cluster is its owner's, and is used as it is.` };
      return {
        file,
        manifests: addon ? [configMap(`scalelab-${addon}`, note)] : manifestsIn(join(dir, file)).map(adapt),
      };
    })
    .filter(({ manifests }) => manifests.length > 0);
  await refuseStrangers(
    client,
    namespace,
    rewrites.flatMap(({ manifests }) => manifests),
  );
  for (const { file, manifests } of rewrites) {
    writeFileSync(join(dir, file), manifests.map((manifest) => stringify(manifest, { version: '1.1' })).join('---\n'));
  }
}

/** None, if the file is something else, such as a patch. */
function manifestsIn(path: string): Manifest[] {
  const documents = parseAllDocuments(readTextFile(path))
    .map((document) => document.toJS())
    .filter(Boolean);
  return documents.every((document) => document.kind && document.metadata) ? documents : [];
}

/** Applying a lab's manifest over someone's object of the same name would label it as ours, and later delete it. */
async function refuseStrangers(client: KubeClient, namespace: string, manifests: Manifest[]): Promise<void> {
  for (const managed of managedKinds) {
    const names = manifests.filter(({ kind }) => kind === managed.kind).map(({ metadata }) => metadata?.name);
    if (names.length === 0) continue;
    const { items } = await client.get<{ items: KubeObject[] }>(collectionOf(managed, namespace));
    const stranger = items.find((item) => names.includes(item.metadata.name) && !isOurs(item));
    if (!stranger) continue;
    throw new UsageError(
      `The namespace ${namespace} already has a ${managed.kind} called ${stranger.metadata.name} that scalelab did not ` +
        'create, and the lab would overwrite it. Choose another --namespace, or delete it yourself.',
    );
  }
}
