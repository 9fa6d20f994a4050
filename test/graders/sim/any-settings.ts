import fc from 'fast-check';
import { type SimSettings, settingSpecs } from '../../../graders/sim/settings.ts';

const fields = Object.entries(settingSpecs).map(([key, spec]) => [
  key,
  'choices' in spec ? fc.constantFrom(...spec.choices) : fc.integer({ min: spec.min, max: spec.max }),
]);

export const anySettings = fc
  .record<SimSettings>(Object.fromEntries(fields), { noNullPrototype: true })
  .map((settings) => ({ ...settings, minReplicas: Math.min(settings.minReplicas, settings.maxReplicas) }));

export const seeded = { seed: 40, numRuns: 150 };
