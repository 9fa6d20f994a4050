import { bench, describe } from 'vitest';
import { gradingOf, Tape } from '../test/graders/temporal/tape.ts';

const few = { iterations: 3, time: 300, warmupIterations: 1 };

describe('a check on a list, while every pod starts and becomes Ready', () => {
  const check = 'of: pods for deploy/web\neventually: self.all(p, ready(p)) && self.filter(p, ready(p)).size() < 0';
  for (const pods of [100, 1000, 10_000]) {
    const tape = new Tape().web();
    for (const ready of [false, true]) for (let pod = 0; pod < pods; pod += 1) tape.pod(`web-${pod}`, ready).web();
    const regrade = () => {
      const grading = gradingOf(check);
      for (const entry of tape.entries) grading.apply(entry);
    };
    bench(`${pods} pods`, regrade, few);
  }
});
