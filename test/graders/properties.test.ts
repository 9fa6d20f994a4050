import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graded, hide, passedIn } from './lab.ts';
import { type Act, acts, play, plots, plotsOf, tell } from './plots.ts';
import { atPeak, Story } from './story.ts';

const check = <T>(property: fc.IProperty<T>, numRuns = 30) => fc.assert(property, { seed: 5, numRuns });

test('hiding just the moment of a cheat on the way down earns no pass', () => {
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
