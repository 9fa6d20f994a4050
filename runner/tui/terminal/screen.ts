import { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { onExit } from 'signal-exit';

const csi = '\u001B[';
// The alternate screen, no cursor, and no wrapping, so that a line which is too wide cannot spoil the next.
const enter = `${csi}?1049h${csi}?25l${csi}?7l`;
const leave = `${csi}0m${csi}?7h${csi}?25h${csi}?1049l`;

/**
 * The stream that Ink writes whole frames to. It paints the rows that changed, each at its own address. Ink's own
 * painting counts lines up from the cursor, which leaves debris and can wipe the scrollback when the terminal shrinks.
 */
export class Screen extends Writable {
  readonly #terminal: NodeJS.WriteStream;
  #frame: string[] = [];
  /** Absent while the terminal is not ours. */
  #painted?: string[];
  #closed = false;
  readonly #forgetExit = onExit(() => this.#leave());

  constructor(terminal: NodeJS.WriteStream) {
    super({ decodeStrings: false });
    this.#terminal = terminal;
    terminal.on('resize', this.#resized);
    // Node prints an uncaught error at once, and it must not vanish with the alternate screen.
    process.on('uncaughtExceptionMonitor', this.#leave);
    this.#enter();
  }

  get columns(): number {
    return this.#terminal.columns || 80;
  }

  get rows(): number {
    return this.#terminal.rows || 24;
  }

  override _write(frame: string, _encoding: string, done: () => void): void {
    // Ink writes an empty string to learn that its last frame is out.
    if (frame) this.#frame = frame.split('\n');
    this.#paint();
    done();
  }

  /** Gives the terminal to another program until `work` ends. Whoever reads keys must have let go of them. */
  async lend(banner: string, work: () => Promise<unknown>): Promise<void> {
    this.#leave();
    if (banner) this.#terminal.write(`${banner}\n`);
    // With no listener left, Node still reads the terminal, and would take the program's keys.
    await setImmediate();
    process.stdin.pause();
    try {
      await work();
    } finally {
      if (!this.#closed) {
        this.#enter();
        // A shell takes the foreground, and with it the signal that the size changed. Node reads it again on this one.
        process.emit('SIGWINCH');
      }
    }
  }

  close(): void {
    this.#closed = true;
    this.#leave();
    this.#forgetExit();
    this.#terminal.off('resize', this.#resized);
    process.off('uncaughtExceptionMonitor', this.#leave);
  }

  #enter(): void {
    this.#terminal.write(enter);
    this.#painted = [];
    this.#paint();
  }

  readonly #leave = (): void => {
    if (this.#painted) this.#terminal.write(leave);
    this.#painted = undefined;
  };

  readonly #resized = (): void => {
    this.#painted &&= [];
    this.emit('resize');
    this.#paint();
  };

  #paint(): void {
    const painted = this.#painted;
    if (!painted) return;
    this.#painted = Array.from({ length: this.rows }, (_, row) => this.#frame[row] ?? '');
    const changes = this.#painted.map((line, row) =>
      line === painted[row] ? '' : `${csi}${row + 1};1H${csi}2K${line}`,
    );
    // Terminals that know mode 2026 show the whole change at once.
    if (changes.some(Boolean)) this.#terminal.write(`${csi}?2026h${changes.join('')}${csi}?2026l`);
  }
}
