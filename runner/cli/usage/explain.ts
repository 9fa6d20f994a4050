import { Option } from 'commander';
import { json, namespace } from '../options.ts';
import type { Declare } from './declare.ts';

export function explain(add: Declare): void {
  const file = new Option('-f, --file <file>', 'read saved kubectl get output, or - for stdin; may be repeated')
    .argParser((path, earlier: string[] = []) => [...earlier, path])
    .conflicts('context');
  const context = new Option('--context <name>', 'read this context of your kubeconfig, not the scalelab cluster');
  add(
    'explain [HPA]',
    'say why an HPA has this replica count',
    [file, namespace("the HPA's namespace"), context, json()],
    async () => (await import('../commands/explain.ts')).explain,
  );
}
