import { builtInResource, type Resource } from '../../graders/recording/kinds.ts';
import type { KubeClient } from '../kube/client.ts';

interface Discovered {
  resource: string;
  singularResource?: string;
  shortNames?: string[];
  responseKind?: { kind: string };
  scope: string;
  verbs?: string[];
}

interface Discovery {
  /** Groups and versions come in the server's order of preference. */
  items: { metadata: { name: string }; versions: { version: string; resources?: Discovered[] }[] }[];
}

const aggregatedDiscovery = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList';

async function discover(client: KubeClient, key: string): Promise<Resource | undefined> {
  const [name = '', ...rest] = key.split('.');
  const { items } = await client.get<Discovery>('/apis', aggregatedDiscovery);
  const isMeant = ({ resource, singularResource, responseKind, shortNames = [], verbs = [] }: Discovered): boolean =>
    verbs.includes('watch') &&
    [resource, singularResource, responseKind?.kind.toLowerCase(), ...shortNames].includes(name);
  for (const { metadata, versions } of items) {
    for (const { version, resources = [] } of versions) {
      const found =
        ['', metadata.name, `${version}.${metadata.name}`].includes(rest.join('.')) && resources.find(isMeant);
      const apiVersion = `${metadata.name}/${version}`;
      if (found) return { key, apiVersion, plural: found.resource, namespaced: found.scope === 'Namespaced' };
    }
  }
  return undefined;
}

/** Where the objects under a key are listed and watched. Undefined while the cluster has no such kind. */
export async function collectionPath(
  client: KubeClient,
  key: string,
  labNamespace: string,
): Promise<string | undefined> {
  if (key === 'Namespace') return `/api/v1/namespaces?fieldSelector=metadata.name%3D${labNamespace}`;
  const [kind = '', namespace = labNamespace] = key.split('@');
  const resource = builtInResource(kind) ?? (await discover(client, kind));
  if (!resource) return undefined;
  const { apiVersion, plural, namespaced } = resource;
  return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${namespaced ? `/namespaces/${namespace}` : ''}/${plural}`;
}
