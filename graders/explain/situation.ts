import { type Decision, decide, type Situation } from '../model/index.ts';
import { metricSection } from './arithmetic.ts';
import { changesTitle, remedyLines, thresholdLines } from './changes.ts';
import { countLines } from './count.ts';
import { type Explanation, type Section, section } from './explanation.ts';
import { headlineOf } from './headline.ts';

export function workingOf(situation: Situation, decision: Decision): Section[] {
  return [
    ...decision.metrics.flatMap((working) => metricSection(working, decision.tolerance)),
    ...section('The count', countLines(situation, decision)),
  ];
}

/** The working of one pass in plain words, with no HPA's status to compare it with. */
export function explainSituation(situation: Situation): Explanation {
  const decision = decide(situation);
  const changes = [...remedyLines(situation, decision), ...thresholdLines(situation, decision, decision.replicas)];
  return {
    desiredReplicas: decision.replicas,
    headline: headlineOf(situation, decision),
    sections: [...workingOf(situation, decision), ...section(changesTitle, changes)],
  };
}
