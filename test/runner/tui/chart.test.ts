import fc from 'fast-check';
import { expect, test } from 'vitest';
import { charts } from '../../../runner/tui/layout/chart.ts';
import { paint } from '../../../runner/tui/layout/paint.ts';
import { spike } from '../../helpers/fake-attempt.ts';
import { expectSafeLines } from '../../helpers/hostile.ts';

const draw = (vitals = spike) => {
  paint.level = 0;
  return charts(vitals, { width: 80, height: 5 }).map((line) => line.trimEnd());
};

test('CPU stands against its target, and Ready against desired, without colour', () => {
  expect(`\n${draw().join('\n')}`).toMatchInlineSnapshot(`
    "
    ─ CPU 121% · target 50% · 40 req/s ──── ─ █ Ready 3 · ░ desired 4 · max 4 ──────
     200%┤                     ▅▄▃▂▂▁         4┤╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌░░░░░░░░░░░░░
         │                     ███████▇▆▆▅▄    │                       ░░░░░░░░█████
         │                     ████████████    │                       ░░░░█████████
      50%┤╌╌╌╌╌╌╌╌╌▁▁▁▁▁▁▁▁▁▁▁▁████████████    │      ██████████████████████████████"
  `);
});

test('a gap in the recording is left empty, and an idle app is not', () => {
  const bottom = draw(spike.filter(({ t }) => t < 20_000 || t >= 40_000)).at(-1);
  expect(bottom).toMatch(/▁{4}╌{4}▁{4}.*█{4} {4,5}█{4}/);
});

test('a chart is exactly as tall as asked and never wider', () => {
  const amount = fc.option(fc.oneof(fc.nat(12), fc.double({ min: 0, max: 1e9, noNaN: true })), { nil: undefined });
  const fields = { cpu: amount, cpuTarget: amount, desired: amount, ready: amount, max: amount, load: amount };
  const vitals = fc.array(fc.record({ t: fc.nat(300_000), ...fields })).map((all) => all.sort((a, b) => a.t - b.t));
  const property = fc.property(vitals, fc.nat(250), fc.nat(12), (samples, width, height) => {
    paint.level = 1;
    const lines = charts(samples, { width, height });
    expect(lines).toHaveLength(height);
    expectSafeLines(lines, width);
    expect(lines.join()).not.toMatch(/NaN|undefined/);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a peak of one second is not lost between columns', () => {
  const vitals = spike.slice(0, 60).map((sample) => ({ ...sample, cpu: sample.t === 31_000 ? 250 : 2 }));
  expect(draw(vitals)[1]).toMatch(/^ 250%┤ +█ /);
});
