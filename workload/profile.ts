import { loadLimits } from './limits.ts';

/** The rate goes from `from` to `to` requests a second, in a straight line. */
interface Stage {
  from: number;
  to: number;
  seconds: number;
}

const syntax = /^([\d.]+)(?:-([\d.]+))?x([\d.]+)$/;

function stageOf(text: string, beat: number): Stage {
  const [, from, to = from, beats] = syntax.exec(text) ?? [];
  const stage = { from: Number(from), to: Number(to), seconds: Number(beats) * beat };
  if (stage.seconds > 0 && [stage.from, stage.to].every((rate) => rate >= 1 && rate <= loadLimits.rate)) return stage;
  throw new Error(
    `Write each stage as RATExBEATS or FROM-TOxBEATS, with rates from 1 to ${loadLimits.rate}, as in 4x1,4-40x2.5, not "${text}".`,
  );
}

const rateIn = ({ from, to, seconds }: Stage, elapsed: number): number => from + ((to - from) * elapsed) / seconds;

/** A rate of requests over time, such as `4x1,4-40x3`: 4 a second for one beat, then up to 40 over three. */
export class Profile {
  /** In lower case and without spaces. */
  readonly text: string;
  readonly seconds: number;
  readonly #stages: Stage[];

  constructor(text: string, beat: number, waves: number) {
    this.text = text.toLowerCase().replace(/\s/g, '');
    const wave = this.text.split(',').map((stage) => stageOf(stage, beat));
    if (wave.length > loadLimits.stages) throw new Error(`A profile has at most ${loadLimits.stages} stages.`);
    this.#stages = Array.from({ length: waves }, () => wave).flat();
    this.seconds = this.#stages.reduce((sum, { seconds }) => sum + seconds, 0);
    if (this.seconds <= loadLimits.seconds) return;
    throw new Error(`That takes ${Math.round(this.seconds)} s. Shorten it to at most ${loadLimits.seconds} s.`);
  }

  /** The rate after so many seconds, and how many requests are due by then. */
  at(elapsed: number): { rate: number; due: number } {
    let [rate, due, left] = [0, 0, elapsed];
    for (const stage of this.#stages) {
      const spent = Math.min(left, stage.seconds);
      rate = rateIn(stage, spent);
      due += (spent * (stage.from + rate)) / 2;
      left -= spent;
      if (left <= 0) break;
    }
    // Rounding first keeps a float's last digit from adding a request.
    return { rate, due: Math.ceil(Number(due.toFixed(6))) };
  }
}
