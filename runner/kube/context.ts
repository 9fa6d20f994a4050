import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import type { User } from '@kubernetes/client-node/dist/config_types.js';
import { messageOf, UsageError } from '../support/errors.ts';
import { readTextFile } from '../support/text-file.ts';
import { KubeClient } from './client.ts';

/** kubectl looks for a credential plugin from the kubeconfig's folder, and tells it which version to answer in. */
function preparePlugin({ exec }: User, folder: string): void {
  if (!exec) return;
  if (exec.command?.includes('/')) exec.command = resolve(folder, exec.command);
  const request = { apiVersion: exec.apiVersion, kind: 'ExecCredential', spec: { interactive: false } };
  exec.env = [...(exec.env ?? []), { name: 'KUBERNETES_EXEC_INFO', value: JSON.stringify(request) }];
}

function readKubeconfig(file: string): KubeConfig {
  const [config, text] = [new KubeConfig(), readTextFile(file, 16)];
  try {
    if (text.trim()) config.loadFromString(text, { onInvalidEntry: 'filter' });
  } catch (error) {
    // The lines after the first quote the file, which holds credentials.
    const [cause] = messageOf(error).split('\n');
    throw new UsageError(`${file} is not a kubeconfig (${cause}). Check it with: kubectl config view`);
  }
  config.makePathsAbsolute(dirname(file));
  for (const user of config.users) preparePlugin(user, dirname(file));
  return config;
}

/** One context of the user's kubeconfig, found as kubectl finds it: the first file to define a name wins. */
export function connectToContext(name: string): { client: KubeClient; namespace: string } {
  const files = (process.env.KUBECONFIG || join(homedir(), '.kube', 'config')).split(delimiter).filter(Boolean);
  const configs = files.filter((file) => existsSync(file)).map((file) => readKubeconfig(resolve(file)));
  const contexts = configs.flatMap((config) => config.contexts);
  const context = contexts.find((candidate) => candidate.name === name);
  if (!context) {
    const others = contexts.map((other) => other.name).join(', ');
    const next = others ? `Choose from: ${others}` : 'Set KUBECONFIG to the file that has it.';
    throw new UsageError(`There is no context ${name} in ${files.join(' or ')}. ${next}`);
  }
  const cluster = configs.flatMap((config) => config.clusters).find((candidate) => candidate.name === context.cluster);
  if (!cluster?.server.startsWith('https://')) {
    throw new UsageError(`The context ${name} names no https server. Save kubectl's output and use -f FILE.`);
  }
  const users = configs.flatMap((config) => config.users).filter((candidate) => candidate.name === context.user);
  const chosen = new KubeConfig();
  chosen.loadFromOptions({ clusters: [cluster], users: users.slice(0, 1), contexts: [context], currentContext: name });
  return { client: new KubeClient(chosen.exportConfig()), namespace: context.namespace ?? 'default' };
}
