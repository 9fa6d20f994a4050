import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decide, situationFrom } from '../../../graders/model/index.ts';

// Decisions of the real controller that are kept outside the repository.
const file = new URL('../../../../shared/cases/hpa-decisions.jsonl', import.meta.url);

test.skipIf(!existsSync(file))('matches every recorded decision of the real controller', () => {
  const lines = readFileSync(file, 'utf8').trim().split('\n');
  expect(lines.length).toBeGreaterThanOrEqual(300);
  for (const [index, line] of lines.entries()) {
    const { input, expected } = JSON.parse(line);
    const hpa = input.items.find((item) => item.kind === 'HorizontalPodAutoscaler');
    const { replicas, conditions } = decide(situationFrom(input.items, hpa));
    const reasons = Object.fromEntries(Object.entries(conditions).map(([type, { reason }]) => [type, reason]));
    expect({ replicas, conditions: reasons }, `line ${index + 1}`).toEqual(expected);
  }
});
