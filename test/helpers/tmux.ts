import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, vi } from 'vitest';

/** A real 80x24 terminal, on a tmux server of its own. */
export class Tmux {
  #socket = '';

  async run(...args: string[]) {
    return (await execa('tmux', ['-u', '-f', '/dev/null', '-S', this.#socket, ...args])).stdout;
  }

  /** When the command ends, the pane prints `exit=CODE` and stays. */
  async start(command: string[], env: Record<string, string> = {}) {
    await this.stop();
    this.#socket = join(tmpdir(), `scalelab-tmux-${randomUUID().slice(0, 8)}`);
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    const script = 'trap : INT; env "$@"; echo "exit=$?"; exec cat';
    await this.run('new-session', '-d', '-x', '80', '-y', '24', 'sh', '-c', script, 'sh', ...variables, ...command);
  }

  keys = (...keys: string[]) => this.run('send-keys', ...keys);
  screen = (...flags: string[]) => this.run('capture-pane', '-p', ...flags);
  format = (format: string) => this.run('display-message', '-p', format);
  resize = (columns: number, rows: number) => this.run('resize-window', '-x', `${columns}`, '-y', `${rows}`);

  /** Resolves to the first screen that matches. */
  waitFor(text: string | RegExp, timeout = 20_000) {
    return vi.waitFor(
      async () => {
        const screen = await this.screen();
        expect(screen, `The screen:\n${screen}\n`).toMatch(text);
        return screen;
      },
      { timeout, interval: 100 },
    );
  }

  async stop() {
    if (!this.#socket) return;
    await this.run('kill-server');
    await rm(this.#socket, { force: true });
    this.#socket = '';
  }
}
