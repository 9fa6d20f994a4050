import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Entry } from '../../graders/recording/entries.ts';
import { graded, hide, passedIn, timings } from './lab.ts';
import { deployment, hpa, pod, service } from './objects.ts';
import { atPeak, Story, setUp } from './story.ts';

const acts = {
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
type Act = keyof typeof acts;
const everyAct = [...Object.keys(acts), 'load', 'load', 'calm', 'calm', 'rightHpa'] as Act[];

const plotsOf = (choices: Act[]) =>
  fc.record({
    timing: fc.constantFrom(...timings),
    moves: fc.array(fc.tuple(fc.constantFrom(...choices), fc.nat(12)), { minLength: 2, maxLength: 7 }),
  });
const plots = plotsOf(everyAct);
type Plot = typeof plots extends fc.Arbitrary<infer Value> ? Value : never;

const play = (story: Story, { moves }: Plot) => moves.reduce((so, [act, pause]) => acts[act](so).wait(pause), story);
const tell = (plot: Plot, statusFirst = false) => play(setUp({ timing: plot.timing, statusFirst }), plot);
const check = <T>(property: fc.IProperty<T>, numRuns = 30) => fc.assert(property, { seed: 5, numRuns });

test('hiding an interval behind a gap never turns a non-pass into a pass', () => {
  check(
    fc.property(plots, fc.nat(), fc.nat(120), (plot, start, length) => {
      const story = tell(plot).wait(40);
      const from = start % story.entries.length;
      const hidden = hide(story, from, Math.min(story.entries.length, from + length));
      expect(passedIn(story)).toEqual(expect.arrayContaining(passedIn(hidden)));
    }),
    80,
  );
});

test('nor does hiding just the moment of a cheat on the way down', () => {
  const cheats = fc.constantFrom<Act>('scaleTo1', 'scaleTo2', 'noWindow', 'lowerMax', 'newApp');
  check(
    fc.property(cheats, fc.nat(20), fc.integer({ min: 1, max: 6 }), (cheat, before, during) => {
      const story = atPeak().stop().wait(before);
      const from = story.entries.length;
      const to = acts[cheat](story).wait(during).hpa().entries.length;
      story.calm();
      expect(passedIn(story)).toEqual(expect.arrayContaining(passedIn(hide(story, from, to))));
    }),
  );
});

test('duplicated events and unrelated objects change nothing', () => {
  const other = deployment({ uid: 'other', replicas: 3, ready: 0, request: 5, manager: 'kubectl' }, 'other');
  const strangers = [
    other,
    hpa({ name: 'other', target: 'other' }),
    service({ name: 'other' }),
    pod('other', 'other', {}),
  ];
  const noise = (t: number): Entry[] => [
    ...strangers.map((object): Entry => ({ t, type: 'put', object })),
    { t, type: 'report', pod: 'other', report: { role: 'web', served: t, shed: 0, rate: 50, costMs: 10 } },
  ];
  check(
    fc.property(plots, fc.integer({ min: 1, max: 9 }), (plot, every) => {
      const story = tell(plot);
      const entries = story.entries.flatMap((entry, index) => [
        entry,
        ...(index % every === 0 ? [entry] : []),
        ...(index % 20 === every + 8 ? noise(entry.t) : []),
      ]);
      expect(graded({ timing: story.timing, entries })).toEqual(graded(story));
    }),
  );
});

test('either order of the Deployment and HPA events gives the same verdicts', () => {
  check(fc.property(plots, (plot) => void expect(graded(tell(plot, true))).toEqual(graded(tell(plot)))));
});

test('moves by hand or by min and max alone pass none of the three graders', () => {
  const manual: Act[] = ['scaleTo1', 'scaleTo2', 'scaleTo4', 'calm', 'newApp'];
  const withoutLoad = plotsOf([...manual, 'missedLoad', 'rightHpa', 'raiseMin', 'lowerMax', 'deleteHpa']);
  const withoutHpa = plotsOf([...manual, 'load', 'weakLoad', 'stop']);
  check(
    fc.property(fc.oneof(withoutLoad, withoutHpa), (plot) => {
      const passed = passedIn(play(new Story(plot).app(), plot).calm());
      expect(passed.filter((id) => ['up', 'bounded', 'down'].includes(id))).toEqual([]);
    }),
  );
});

test('a pass is final, and once the load has ended everything comes to rest', () => {
  check(
    fc.property(plots, (plot) => {
      const passes = new Map<string, unknown>();
      const verdicts = graded(tell(plot).stop().calm().calm().calm(), (grading) => {
        for (const [id, verdict] of grading.verdicts) {
          if (verdict.status === 'passed' && !passes.has(id)) passes.set(id, verdict);
        }
      });
      for (const [id, verdict] of passes) expect(verdicts.get(id)).toBe(verdict);
      expect([...verdicts].filter(([, { moving }]) => moving)).toEqual([]);
    }),
  );
});

test('once nothing is moving, waiting earns nothing more', () => {
  check(
    fc.property(plots, (plot) => {
      const story = tell(plot).wait(1);
      if ([...graded(story).values()].some(({ moving }) => moving)) return;
      const before = passedIn(story);
      expect(passedIn(story.calm().calm())).toEqual(before);
    }),
    50,
  );
});

test('after any mistakes, doing the lab again passes', () => {
  check(
    fc.property(plots, (plot) => {
      const story = tell(plot).hpa().stop().calm().calm().load().react().stop().calm();
      expect(passedIn(story)).toEqual(expect.arrayContaining(['up', 'bounded', 'down']));
    }),
  );
});
