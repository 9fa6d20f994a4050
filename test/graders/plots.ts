import fc from 'fast-check';
import { timings } from './lab.ts';
import { type Story, setUp } from './story.ts';

export const acts = {
  load: (story: Story) => story.load().react(),
  weakLoad: (story: Story) => story.load({ rate: 11, seconds: 40 }),
  missedLoad: (story: Story) => story.load({ url: 'http://helo', seconds: 20 }),
  stop: (story: Story) => story.stop(),
  calm: (story: Story) => story.stop().calm(),
  scaleTo1: (story: Story) => story.scale(1),
  scaleTo2: (story: Story) => story.scale(2),
  scaleTo4: (story: Story) => story.scale(4),
  rightHpa: (story: Story) => story.hpa(),
  noWindow: (story: Story) => story.hpa({ window: 0 }),
  raiseMin: (story: Story) => story.hpa({ min: 3 }),
  lowerMax: (story: Story) => story.hpa({ max: 1 }),
  deleteHpa: (story: Story) => story.deleteHpa(),
  newApp: (story: Story) => story.deleteApp().app(),
};
export type Act = keyof typeof acts;
const everyAct = [...Object.keys(acts), 'load', 'load', 'calm', 'calm', 'rightHpa'] as Act[];

export const plotsOf = (choices: Act[]) =>
  fc.record({
    timing: fc.constantFrom(...timings),
    moves: fc.array(fc.tuple(fc.constantFrom(...choices), fc.nat(12)), { minLength: 2, maxLength: 7 }),
  });
export const plots = plotsOf(everyAct);
type Plot = typeof plots extends fc.Arbitrary<infer Value> ? Value : never;

export const play = (story: Story, { moves }: Plot) =>
  moves.reduce((so, [act, pause]) => acts[act](so).wait(pause), story);
export const tell = (plot: Plot, statusFirst = false) => play(setUp({ timing: plot.timing, statusFirst }), plot);
