import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { EnvironmentError } from '../../support/errors.ts';
import { printable } from '../../support/printable.ts';
import type { ClusterPlace } from '../backend.ts';

export interface RunOptions {
  signal?: AbortSignal;
  timeout?: number;
  onLine?: (line: string) => void;
}

export interface StepOptions extends RunOptions {
  advice?: string;
}

/** One kind cluster's names and files, and the way to run docker and kind for it. */
export class Site {
  readonly dir: string;
  readonly name: string;
  /** The node's container, and its Node object. */
  readonly node: string;
  readonly kubeconfig: string;
  readonly log: string;

  constructor({ dir, id }: ClusterPlace) {
    this.dir = dir;
    this.name = `scalelab-${id}`;
    this.node = `${this.name}-control-plane`;
    this.kubeconfig = join(dir, 'kind.kubeconfig');
    this.log = join(dir, 'logs', 'kind.log');
  }

  /** Runs a command that is allowed to fail. */
  async attempt(
    command: string[],
    options: RunOptions = {},
  ): Promise<{ ok: boolean; stdout: string; lines: string[] }> {
    const [program = '', ...args] = command;
    const lines: string[] = [];
    options.signal?.throwIfAborted();
    this.note(`$ ${command.join(' ')}`);
    const child = execa(program, args, {
      env: {
        KUBECONFIG: this.kubeconfig,
        KUBECACHEDIR: join(this.dir, 'kubectl-cache'),
        KUBERC: 'off',
        KIND_EXPERIMENTAL_PROVIDER: 'docker',
        // These would build for another processor, or somewhere that the engine cannot see.
        DOCKER_DEFAULT_PLATFORM: undefined,
        BUILDX_BUILDER: undefined,
      },
      stdin: 'ignore',
      all: true,
      reject: false,
      cancelSignal: options.signal,
      timeout: options.timeout,
    });
    for await (const raw of child.iterable({ from: 'all' })) {
      // kind quotes the proxy variables that it hands to the node, passwords and all.
      const line = printable(raw).replace(/(:\/\/|_proxy=)[^\s/]+@/gi, '$1***@');
      if (line.trim()) lines.push(line.trim());
      this.note(line);
      options.onLine?.(line);
    }
    const result = await child;
    options.signal?.throwIfAborted();
    if (result.failed && result.exitCode === undefined) lines.push(result.shortMessage ?? '');
    return { ok: !result.failed, stdout: result.stdout, lines };
  }

  /** Runs a command that must succeed. Resolves to its output. */
  async step(name: string, command: string[], options: StepOptions = {}): Promise<string> {
    const { ok, stdout, lines } = await this.attempt(command, options);
    if (!ok) throw this.failure(name, lines, options.advice);
    return stdout;
  }

  failure(step: string, lines: string[], advice = 'Try again, or add --backend embedded.'): EnvironmentError {
    // kind ends with the output of whatever failed under it, and docker with a hint about --help.
    const reason = lines.findLast((line) => /error|failed|cannot/i.test(line)) ?? lines.at(-1) ?? 'no output';
    return new EnvironmentError(`${step} failed: ${reason.slice(0, 400)}\nThe full log is ${this.log}\n${advice}`);
  }

  note(line: string): void {
    mkdirSync(dirname(this.log), { recursive: true });
    appendFileSync(this.log, `${new Date().toISOString()} ${line}\n`);
  }
}
