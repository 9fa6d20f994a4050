import { backend, clusterOptions, json } from '../options.ts';
import type { Declare } from './declare.ts';

const commands = (): Promise<typeof import('../commands/cluster.ts')> => import('../commands/cluster.ts');

export function cluster(add: Declare): void {
  add(
    'doctor',
    'check whether this machine can run the labs',
    [backend(), json()],
    async () => (await import('../commands/doctor.ts')).doctor,
  );
  add('up', 'start the cluster', [...clusterOptions(), json()], async () => (await commands()).up);
  add('down', 'remove the cluster', [json()], async () => (await commands()).down);
  add('shell', 'open a shell that points at the cluster', clusterOptions(), async () => (await commands()).shell);
  add('env', 'print the exports that point at the cluster', [json()], async () => (await commands()).env);
  add(
    'tilt [ARGS...]',
    'run Tilt on the cluster, as in: tilt up -- --lab 05',
    [],
    async () => (await import('../commands/tilt.ts')).tilt,
  )
    .allowUnknownOption()
    .helpOption(false);
  add('tilt-plan <LAB>', '', [], async () => (await import('../commands/tilt.ts')).tiltPlan);
}
