import type { V1Container } from '@kubernetes/client-node';
import type { Log } from './log.ts';

export interface Usage {
  /** CPU time since the start. */
  cpuMicros: number;
  rssBytes: number;
}

/** One run of what a container holds. */
export interface Program {
  /** Resolves once it has loaded and runs its own code. */
  running: Promise<unknown>;
  /** Its exit code, or 128 plus the signal that ended it. */
  exited: Promise<number>;
  /** The port that its socket stands for, once it listens. */
  port(): number | undefined;
  /** Never resolves if the program has ended. */
  usage(): Promise<Usage>;
  kill(signal: 'SIGTERM' | 'SIGKILL'): void;
}

export interface LaunchRequest {
  spec: V1Container;
  namespace: string;
  podName: string;
  socket: string;
  log: Log;
}

export type Launch = (request: LaunchRequest) => Program;

/** A port as probes and Services give it: a number, or the name of one of the container's ports. */
export function portNumber(spec: V1Container, port: number | string): number | undefined {
  return typeof port === 'number' ? port : spec.ports?.find(({ name }) => name === port)?.containerPort;
}
