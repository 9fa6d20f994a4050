import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defaultSettings, settingKeys, settingSpecs } from '../../../../graders/sim/settings.ts';
import { widthOf } from '../../../../runner/markdown/wrap.ts';
import { paint } from '../../../../runner/tui/layout/paint.ts';
import { simLayout } from '../../../../runner/tui/simulator/layout.ts';
import { anySettings, seeded } from '../../../graders/sim/any-settings.ts';

paint.level = 0;
const budget = { dropped: 500, meanPods: 16 };
const screen = (changes = {}) =>
  simLayout({ width: 78, height: 11, settings: { ...defaultSettings, ...changes }, tunable: ['target'], budget }).join(
    '\n',
  );

test('results are marked against the budget, and a shortage shows without colour', () => {
  expect(screen()).toMatch(/✗ Dropped requests +[\d,]+ > 500.*✓ Mean pods +[\d.]+ ≤ 16/s);
  expect(screen()).toContain('xxx');
  expect(screen()).not.toContain('Pod start-up');
  expect(screen({ minReplicas: 20 })).toMatch(/✓ Dropped requests +0 ≤ 500.*✗ Mean pods/s);
  expect(screen({ minReplicas: 20 })).not.toContain('xx');
});

test('with room for two charts, the kind of work picks them', () => {
  expect(screen()).toMatch(/█ Traffic.*█ Ready pods · ░ starting/s);
  expect(screen({ work: 'queue' })).toMatch(/█ Backlog.*█ CPU · ╌ target 80%/s);
});

test('at any size it fills its place, with the selected setting, the budget and the time axis in view', () => {
  const view = fc.record({
    width: fc.integer({ min: 56, max: 250 }),
    height: fc.integer({ min: 5, max: 70 }),
    settings: anySettings,
    selected: fc.constantFrom(...settingKeys),
  });
  const property = fc.property(view, ({ width, height, settings, selected }) => {
    const lines = simLayout({ width, height, settings, selected, tunable: settingKeys, budget });
    expect(lines).toHaveLength(height);
    expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(width);
    expect(lines.at(-1)).toMatch(/ 40 min$/);
    expect(lines.join('\n')).toContain(`▸ ${settingSpecs[selected].label}`);
    expect(lines.filter((line) => /^[✓✗]/.test(line))).toHaveLength(2);
    expect(lines.join('\n')).not.toMatch(/NaN|undefined/);
  });
  fc.assert(property, seeded);
});
