import type { Decision, Situation } from '../model/index.ts';
import type { Hpa } from '../recording/objects.ts';
import { ruleLine } from './arithmetic.ts';
import { estimate } from './borrow.ts';
import { changesTitle, remedyLines } from './changes.ts';
import { countLines } from './count.ts';
import { type Explanation, type Section, section } from './explanation.ts';
import { decimal, level, titleOf } from './figures.ts';
import { headlineOf } from './headline.ts';
import { holdOf, lateRiseLine } from './holds.ts';
import { hasRun, statusLines, stoppageOf } from './status.ts';
import { stopOf } from './stoppages.ts';

function estimateLines(situation: Situation, decision: Decision): string[] {
  const sums = decision.metrics.map((working) => {
    if (working.failure) return `${titleOf(working.metric)}: the HPA has no reading.`;
    const { metric, reading } = working;
    const ratio = `${level(metric, reading.current)} against a target of ${level(metric)} is a ratio of ${decimal(reading.ratio)}`;
    return `${titleOf(metric)}: ${ratio}. ${ruleLine(working, decision.tolerance)}`;
  });
  return [...sums, ...countLines(situation, decision)];
}

/** The best account that an HPA's own status allows. The count is the HPA's, and the arithmetic only an estimate. */
export function explainStatus(situation: Situation, hpa: Hpa, missing: Section[]): Explanation {
  const { desiredReplicas = 0, currentReplicas = 0 } = hpa.status ?? {};
  const stoppage = stoppageOf(hpa);
  const stop = stoppage && stopOf(hpa, stoppage);
  const guess = stop ? undefined : estimate(situation, hpa);
  const held = guess && desiredReplicas === currentReplicas ? holdOf(hpa, situation, guess) : undefined;
  const hold = held?.isReported ? held : undefined;
  const agrees = guess?.replicas === desiredReplicas;
  const bare = hasRun(hpa)
    ? `The HPA chose ${desiredReplicas}, and its status alone does not show why`
    : 'The HPA has not made its first pass yet';
  return {
    desiredReplicas: stop ? currentReplicas : desiredReplicas,
    headline: stop?.headline ?? hold?.headline ?? (agrees ? headlineOf(situation, guess) : bare),
    sections: [
      ...section('The HPA itself', [...statusLines(hpa), hold?.cause, guess && lateRiseLine(hpa, situation, guess)]),
      ...section('An estimate, as if every pod were Ready and measured', guess ? estimateLines(situation, guess) : []),
      ...missing,
      ...section(changesTitle, [stop?.remedy, hold?.remedy, ...(agrees ? remedyLines(situation, guess) : [])]),
    ],
  };
}
