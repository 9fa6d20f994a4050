import type { Pace } from '../backend.ts';

export const components = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler'] as const;
export type Component = (typeof components)[number];

/** The host's one argument, as JSON. */
export interface Plan {
  id: string;
  pace: Pace;
  disposable: boolean;
  ownerPid?: number;
  tools: Record<Component, string>;
}

/** The host's one message to the process that started it. */
export type Outcome = { port: number } | { failure: string };
