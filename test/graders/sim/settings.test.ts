import fc from 'fast-check';
import { expect, test } from 'vitest';
import { adjust } from '../../../graders/sim/adjust.ts';
import { defaultSettings, resolveSettings, settingKeys } from '../../../graders/sim/settings.ts';
import { anySettings, seeded } from './any-settings.ts';

test('text, units and letter case make no difference, and the rest are defaults', () => {
  expect(resolveSettings({ target: ' 50% ', startup: '30S', signal: 'Queue', minReplicas: 3 })).toEqual({
    settings: { ...defaultSettings, target: 50, startup: 30, signal: 'queue', minReplicas: 3 },
  });
});

test.each([0, 4, 101, -5, 50.5, '', 'half', '5e1', '0x20', '50s', null, true, [50], Number.NaN])(
  'a target of %j is refused with the range',
  (target) => {
    expect(resolveSettings({ target })).toEqual({
      problems: [expect.stringMatching(/^target cannot be .*\. Give a whole number from 5 to 100, such as 80\.$/)],
    });
  },
);

test('minutes are not taken for seconds', () => {
  expect(resolveSettings({ window: '5m' })).toHaveProperty('problems');
});

test('every problem is named', () => {
  expect(resolveSettings({ constructor: 1, work: 'disk' })).toEqual({
    problems: [expect.stringContaining('no setting constructor'), 'work cannot be "disk". Choose cpu or queue.'],
  });
  expect(resolveSettings({ maxReplicas: 1 })).toEqual({
    problems: [expect.stringContaining('minReplicas (2) is above maxReplicas (1)')],
  });
});

test('a key moves to the next step, stops at the ends, and cycles through choices', () => {
  const settings = { ...defaultSettings, target: 73, startup: 0, minReplicas: 40 };
  expect([adjust(settings, 'target', 1).target, adjust(settings, 'target', -1).target]).toEqual([75, 70]);
  expect(adjust(settings, 'startup', -1)).toEqual(settings);
  expect(adjust(settings, 'minReplicas', 1)).toEqual(settings);
  expect(adjust(settings, 'maxReplicas', -1)).toEqual(settings);
  expect(adjust(settings, 'signal', -1).signal).toBe('queue');
  expect(adjust(adjust(settings, 'signal', 1), 'signal', 1)).toEqual(settings);
});

test('a key leaves the settings valid, and changes no other', () => {
  const property = fc.property(
    anySettings,
    fc.constantFrom(...settingKeys),
    fc.constantFrom(1, -1),
    (from, key, by) => {
      const next = adjust(from, key, by);
      expect(resolveSettings({ ...next })).toEqual({ settings: { ...from, [key]: next[key] } });
    },
  );
  fc.assert(property, seeded);
});
