import fc from 'fast-check';
import { parse } from 'yaml';
import { checkSchema } from '../../graders/checks/catalog.ts';
import { fast, steps, timings } from './lab.ts';
import { plots, tell } from './plots.ts';
import { tapes } from './signals/any-tape.ts';
import { checks, recordings } from './temporal/any-tape.ts';
import { check as budget, sale } from './traffic/sale.ts';
import { both, burst, down, flapping, play, policies, ramp, up } from './traffic/waves.ts';

const schema = checkSchema({});
const stepsOf = (check) => [{ id: 'step', after: [], check: schema.parse(check) }];

/** A failure prints `what` and not the entries, which run to thousands. The seed brings them back. */
const attempt = (what, steps, { timing = fast, entries }) => ({
  steps,
  timing,
  entries,
  [fc.toStringMethod]: () => JSON.stringify(what),
});

const behaviors = fc.constantFrom(
  ...[down(120), down(5), undefined].map((behavior) => [flapping, behavior]),
  ...[up(120), up(3)].map((behavior) => [burst, behavior]),
  ...['Min', 'Max'].map((choice) => [ramp, policies(choice, ...both)]),
);
const meddling = fc.record(
  {
    byHandAt: fc.integer({ min: 1, max: 12 }),
    byHand: fc.integer({ min: 1, max: 4 }),
    replicas: fc.constantFrom(1, 2),
  },
  { requiredKeys: [] },
);
const fleets = fc.record(
  {
    timing: fc.constantFrom(...timings),
    calm: fc.integer({ min: 1, max: 5 }),
    rush: fc.integer({ min: 5, max: 10 }),
    speed: fc.constantFrom(1, 0.5),
  },
  { requiredKeys: [] },
);

/** Attempts at each family of checks, right and wrong. */
export const families = {
  hpa: plots.map((plot) => attempt(plot, steps, tell(plot).wait(40))),
  temporal: fc.tuple(checks, recordings).map(([check, entries]) => attempt(check, stepsOf(parse(check)), { entries })),
  behavior: fc
    .tuple(behaviors, meddling)
    .map(([[check, behavior], how]) => attempt([check, behavior, how], stepsOf(check), play(check, behavior, how))),
  budget: fleets.map((fleet) => attempt(fleet, stepsOf(budget), sale(fleet))),
  signals: tapes.map(({ check, tape }) => attempt(check, tape.steps, tape)),
};
