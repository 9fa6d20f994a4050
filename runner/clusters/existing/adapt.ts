import { workloadImage } from '../backend.ts';
import { ourLabel } from './ours.ts';

/** A cluster that is not ours cannot pull our image, so a stock Node image runs the program from a ConfigMap. */
export const program = { configMap: 'scalelab-workload', file: 'workload.mjs', folder: '/opt/scalelab' };
const programPath = `${program.folder}/${program.file}`;
const baseImage = (): string => process.env.SCALELAB_BASE_IMAGE || 'node:24-alpine';

interface Container {
  image?: string;
  command?: string[];
  volumeMounts?: object[];
}

interface PodSpec {
  containers?: Container[];
  initContainers?: Container[];
  volumes?: object[];
}

export interface Manifest {
  kind?: string;
  metadata?: { name?: string; labels?: Record<string, string> };
  spec?: PodSpec & { template?: { spec?: PodSpec } };
}

export const runsWorkload = ({ image, command }: Container): boolean =>
  image === workloadImage || command?.at(-1) === programPath;

// Meets the `restricted` Pod Security Standard, which a shared cluster may enforce.
const securityContext = {
  runAsNonRoot: true,
  runAsUser: 1000,
  allowPrivilegeEscalation: false,
  capabilities: { drop: ['ALL'] },
  seccompProfile: { type: 'RuntimeDefault' },
};

/** Changes a manifest in place, so that it carries our label and needs no image of ours. */
export function adapt<T extends Manifest>(manifest: T): T {
  manifest.metadata = {
    ...manifest.metadata,
    labels: { ...manifest.metadata?.labels, [ourLabel.key]: ourLabel.value },
  };
  const pod = manifest.spec?.template?.spec ?? manifest.spec;
  const ours = [...(pod?.initContainers ?? []), ...(pod?.containers ?? [])].filter(
    ({ image }) => image === workloadImage,
  );
  for (const container of ours) {
    Object.assign(container, {
      image: baseImage(),
      command: ['node', '--no-memory-reducer', programPath],
      volumeMounts: [...(container.volumeMounts ?? []), { name: program.configMap, mountPath: program.folder }],
      securityContext: structuredClone(securityContext),
    });
  }
  if (pod && ours.length > 0) {
    pod.volumes = [...(pod.volumes ?? []), { name: program.configMap, configMap: { name: program.configMap } }];
  }
  return manifest;
}
