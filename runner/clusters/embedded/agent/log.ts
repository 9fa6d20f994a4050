import { EventEmitter } from 'node:events';
import { now } from './clock.ts';

export interface Line {
  at: Date;
  text: string;
}

const limits = { lines: 2000, lineLength: 1000 };

/** The latest output of one run of a container. */
export class Log extends EventEmitter<{ line: [Line]; end: [] }> {
  readonly lines: Line[] = [];
  ended = false;

  constructor() {
    super();
    // Any number of readers may follow it.
    this.setMaxListeners(0);
  }

  append(text: string): void {
    const line = { at: now(), text: text.slice(0, limits.lineLength) };
    if (this.lines.push(line) > limits.lines) this.lines.shift();
    this.emit('line', line);
  }

  end(): void {
    this.ended = true;
    this.emit('end');
  }
}
