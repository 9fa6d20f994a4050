import { closeSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { files, logFile } from './layout.ts';
import type { Component, Plan } from './plan.ts';
import { processTitle } from './processes.ts';
import type { HostState } from './state.ts';

const restart = { firstMs: 250, longestMs: 10_000, healthyAfterMs: 30_000 };

// etcd 3.4 refuses to start on ARM without this.
const environment = process.arch === 'arm64' ? { ETCD_UNSUPPORTED_ARCH: 'arm64' } : {};

export class ComponentExit extends Error {
  readonly component: Component;

  constructor(component: Component, how: string) {
    const lastLine = readFileSync(logFile(component), 'utf8').trimEnd().split('\n').at(-1) ?? '';
    super(`${component} ended (${how}). ${lastLine.replace(/,"stacktrace".*/, '}').slice(0, 400)}`.trim());
    this.component = component;
  }
}

/** Runs the control plane's programs and keeps the state file true. Once the cluster is ready, it restarts them. */
export class Supervisor {
  readonly #plan: Plan;
  readonly #state: HostState;
  #earlyExit: ComponentExit | undefined;

  constructor(plan: Plan, lastPort: number | undefined) {
    this.#plan = plan;
    this.#state = { pid: process.pid, children: {}, port: lastPort, ready: false };
    this.#save();
  }

  run(component: Component, args: string[], pauseMs = restart.firstMs): void {
    // An etcd that was killed leaves this socket behind, and the next one would not replace it.
    if (component === 'etcd') rmSync(files.etcdClientSocket, { force: true });
    const log = openSync(logFile(component), 'a');
    const child = execa(this.#plan.tools[component], args, {
      argv0: processTitle(this.#plan.id, component),
      env: environment,
      extendEnv: false,
      // The types allow only small descriptors.
      stdio: ['ignore', log as 1, log as 2],
      reject: false,
      cleanup: false,
    });
    closeSync(log);
    this.#state.children[component] = child.pid;
    this.#save();
    void child.then(({ signal, exitCode, code, durationMs }) => {
      const how = signal ?? code ?? `exit code ${exitCode}`;
      if (this.#state.ready) {
        console.error(`${new Date().toISOString()} Restarting ${component}, which ended (${how}).`);
        const waitMs = durationMs > restart.healthyAfterMs ? restart.firstMs : pauseMs;
        setTimeout(() => this.run(component, args, Math.min(waitMs * 2, restart.longestMs)), waitMs);
      } else this.#earlyExit ??= new ComponentExit(component, how);
    });
  }

  /** Throws, once, if a program has ended before the cluster was ready. */
  check(): void {
    const exit = this.#earlyExit;
    this.#earlyExit = undefined;
    if (exit) throw exit;
  }

  declareReady(port: number): void {
    this.check();
    Object.assign(this.#state, { port, ready: true });
    this.#save();
  }

  #save(): void {
    writeFileSync(`${files.state}.draft`, JSON.stringify(this.#state));
    renameSync(`${files.state}.draft`, files.state);
  }
}
