import { join } from 'node:path';
import { EnvironmentError } from '../support/errors.ts';
import { cacheDir } from '../support/paths.ts';

const kubernetes = '1.34.3';

const platforms: Record<string, string> = {
  'linux x64': 'linux-64',
  'linux arm64': 'linux-aarch64',
  'darwin x64': 'osx-64',
  'darwin arm64': 'osx-arm64',
};

/** This machine, as conda-forge and micromamba's releases name it. */
export function condaPlatform(): string {
  const machine = `${process.platform} ${process.arch}`;
  const platform = platforms[machine];
  if (platform) return platform;
  throw new EnvironmentError(
    `The Kubernetes tools are not built for this machine (${machine}). ` +
      'Run scalelab on Linux or macOS, x64 or arm64. On Windows, run it inside WSL 2.',
  );
}

const packages = [
  { name: 'kubernetes-client', version: kubernetes, programs: ['kubectl'] },
  { name: 'kubernetes-kind', version: '0.31.0', programs: ['kind'] },
  {
    name: 'kubernetes-server',
    version: kubernetes,
    programs: ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler'],
  },
  { name: 'tilt', version: '0.36.3', programs: ['tilt'] },
  // conda-forge's Arm builds of etcd began after 3.4, so there the newest 3.x is taken.
  { name: 'etcd', version: process.arch === 'x64' ? '3.4.16' : '3', programs: ['etcd'] },
] as const;

/** A conda-forge package, and those of its programs that are kept. */
export type ToolPackage = (typeof packages)[number];
export type ToolName = ToolPackage['programs'][number];

export function packageOf(tool: ToolName): ToolPackage {
  return packages.find(({ programs }) => programs.some((program) => program === tool)) as ToolPackage;
}

export function toolsDir(): string {
  return join(cacheDir(), 'tools');
}

/** The folder holds nothing but the package's programs, so it can go on a PATH. */
export function packageDir({ name, version }: { name: string; version: string }): string {
  return join(toolsDir(), `${name}-${version}-${condaPlatform()}`);
}
