import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';

const patienceMs = 120_000;

/** A program in a real 100x30 terminal. tmux's control mode relays its output as it arrives, so nothing is polled. */
export class Terminal extends EventEmitter<{ output: [] }> {
  readonly #tmux: string[];
  readonly #client: Promise<unknown>;
  readonly #signal: AbortSignal;
  #output = '';

  constructor(home: string, command: string[], signal: AbortSignal) {
    super();
    this.#tmux = ['-u', '-f', '/dev/null', '-S', join(home, 'tmux')];
    const client = execa('tmux', [...this.#tmux, '-C', 'new-session', '-x', '100', '-y', '30', ...command], {
      env: { SCALELAB_HOME: home, CI: undefined },
      buffer: false,
    });
    const ended = new AbortController();
    this.#client = client.then(() => ended.abort(new Error('The program ended.')), ended.abort.bind(ended));
    this.#signal = AbortSignal.any([signal, ended.signal]);
    createInterface(client.stdout).on('line', (line) => {
      // Colours are left out, so that they cannot split a text.
      this.#output += /^%output %\d+ (.*)/s.exec(line)?.[1]?.replace(/\\033\[[\d;]*m/g, '') ?? '';
      this.emit('output');
    });
  }

  /** Whether the program has drawn `text` so far. */
  hasShown(text: string): boolean {
    return this.#output.includes(text);
  }

  async shows(text: string): Promise<void> {
    const signal = AbortSignal.any([this.#signal, AbortSignal.timeout(patienceMs)]);
    while (!this.hasShown(text)) {
      await once(this, 'output', { signal }).catch(() => {
        throw new Error(`The terminal did not show "${text}".`, { cause: signal.reason });
      });
    }
  }

  async tmux(...args: string[]): Promise<string> {
    return (await execa('tmux', [...this.#tmux, ...args])).stdout;
  }

  async pid(): Promise<number> {
    return Number(await this.tmux('display-message', '-p', '#{pane_pid}'));
  }

  async close(): Promise<void> {
    await execa('tmux', [...this.#tmux, 'kill-server'], { reject: false });
    await this.#client;
  }
}
