import { ApiError } from '../kube/api-error.ts';
import type { KubeClient } from '../kube/client.ts';

export async function preferredVersion(client: KubeClient, group: string): Promise<string> {
  const answer = await client.get<{ preferredVersion: { version: string } }>(`/apis/${encodeURIComponent(group)}`);
  return encodeURIComponent(answer.preferredVersion.version);
}

/** Where a kind is served. Like the controller, this goes by the group and ignores the version. */
export async function resourceOf(
  client: KubeClient,
  { apiVersion = '', kind }: { apiVersion?: string; kind: string },
): Promise<{ base: string; plural: string; qualified: string }> {
  const group = apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
  const base = group ? `/apis/${encodeURIComponent(group)}/${await preferredVersion(client, group)}` : '/api/v1';
  const { resources } = await client.get<{ resources: { name: string; kind: string }[] }>(base);
  const plural = resources.find((resource) => resource.kind === kind && !resource.name.includes('/'))?.name;
  if (!plural) throw new ApiError(404, `there is no kind ${kind} in ${group || 'the core group'}; check apiVersion`);
  return { base, plural, qualified: group ? `${plural}.${group}` : plural };
}
