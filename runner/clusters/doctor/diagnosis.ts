import { existsSync } from 'node:fs';
import { packageOf, type ToolName } from '../../tools/catalog.ts';
import { toolPath } from '../../tools/install.ts';
import type { BackendName } from '../backends.ts';
import { gatherFacts } from './facts.ts';
import { type Finding, findingLines, findingsOf } from './findings.ts';

export interface Diagnosis {
  canRun: boolean;
  backend: BackendName;
  findings: Finding[];
  /** What the first cluster lab will fetch. */
  downloads: string[];
}

const tools: Record<BackendName, ToolName[]> = {
  embedded: ['kubectl', 'etcd', 'kube-apiserver'],
  kind: ['kubectl', 'kind'],
  existing: ['kubectl'],
};

export async function diagnose(chosen?: BackendName): Promise<Diagnosis> {
  const facts = await gatherFacts();
  const backend = chosen ?? (facts.obstacles.kind ? 'embedded' : 'kind');
  const findings = findingsOf(facts, backend);
  const canRun = findings.every(({ status }) => status !== 'problem');
  if (findings.some(({ topic, status }) => topic === 'platform' && status === 'problem')) {
    return { canRun, backend, findings, downloads: [] };
  }
  const missing = tools[backend].filter((tool) => !existsSync(toolPath(tool))).map(packageOf);
  const seen =
    missing.length === 0
      ? 'all in the cache'
      : `${missing.length} of ${tools[backend].length} packages are not in the cache yet`;
  const downloads = missing.map(({ name, version }) => `${name} ${version} from conda-forge`);
  if (backend === 'kind') downloads.push("the images of kind's node, Node and metrics-server, unless Docker has them");
  return { canRun, backend, findings: [...findings, { topic: 'tools', status: 'ok', seen }], downloads };
}

/** What to add to the error of a cluster that did not start. */
export async function suspects(backend: BackendName): Promise<string> {
  const found = (await diagnose(backend)).findings.filter(({ status }) => status !== 'ok');
  return found.length === 0 ? '' : `\nscalelab doctor finds:\n${found.map(findingLines).join('\n')}`;
}
