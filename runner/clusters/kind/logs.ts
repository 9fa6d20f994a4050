import { dirname, join } from 'node:path';
import { execa } from 'execa';
import type { Site } from './site.ts';

// `kind export logs` would add the container's environment, with any proxy password in it.
const sources = {
  'kubelet.log': 'journalctl --no-pager --unit kubelet --lines 5000',
  'containers.log': 'tail -n 2000 /var/log/containers/*.log',
};

/** Copies the logs of the kubelet, the control plane and the pods out of the node. A failure's message takes their place. */
export async function fetchLogs({ node, log }: Site): Promise<void> {
  for (const [name, command] of Object.entries(sources)) {
    const output = { file: join(dirname(log), name), append: true };
    await execa('docker', ['exec', node, 'sh', '-c', command], {
      stdio: ['ignore', output, output],
      buffer: false,
      reject: false,
      timeout: 30_000,
    });
  }
}
