import { bench, describe } from 'vitest';
import { defaultSettings } from '../graders/sim/settings.ts';
import { simulate } from '../graders/sim/simulate.ts';
import { outcomeOf } from '../runner/sim/page/outcome.ts';

describe('a 40-minute simulation', () => {
  // The most pods to sort and the longest history to search, on every pass.
  const heaviest = { ...defaultSettings, minReplicas: 50, maxReplicas: 50, window: 900 };
  bench('the defaults', () => void simulate(defaultSettings));
  bench('the heaviest settings', () => void simulate(heaviest));
  bench("the defaults, with the page's charts", () => void outcomeOf(defaultSettings));
});
