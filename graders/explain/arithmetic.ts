import type { MetricSpec, MetricWorking, Proposed, Reading, Tolerance } from '../model/index.ts';
import { plural } from '../wording.ts';
import { type Section, section } from './explanation.ts';
import { faultOf } from './failures.ts';
import { amount, decimal, isWhole, level, roundedUp, titleOf } from './figures.ts';
import { podLines, skewLine } from './pods.ts';

function sumOf(metric: MetricSpec, { pods, total, requests, current }: Reading): string {
  const sum = amount(metric, total);
  if (metric.target?.type === 'Value') return `the value is ${sum}`;
  if (pods === 0) return `the value is ${sum}, with no pods to share it`;
  if (requests === undefined) return `${sum} over ${plural(pods, 'pod')} is ${amount(metric, current)} each`;
  return `${sum} used of ${amount(metric, requests)} requested by ${plural(pods, 'pod')} is ${current}%`;
}

const ratioOf = ({ ratio }: Reading): string => (Number.isFinite(ratio) ? `: a ratio of ${decimal(ratio)}` : '');

/** From the ratio to the count that one metric asks for. */
export function ruleLine(working: Proposed, { low, high }: Tolerance): string {
  const { metric, reading, refill, rule, exact = 0, proposal } = working;
  const { ratio, total } = refill ?? reading;
  if (rule === 'tolerance') {
    return `That is within the tolerance (${decimal(low)} to ${decimal(high)}), so it asks to stay at ${proposal}.`;
  }
  if (rule === 'flipped') return `The two readings point opposite ways, so it asks to stay at ${proposal}.`;
  if (isWhole(metric) && metric.target?.type === 'AverageValue') {
    return `It asks for ${amount(metric, total)} ÷ ${level(metric)} = ${roundedUp(exact)}.`;
  }
  const pods = ratio === 0 ? (refill ?? reading).pods : Math.round(exact / ratio);
  const product = `${decimal(ratio)} × ${plural(pods, refill ? 'pod' : 'ready pod')} = ${roundedUp(exact)}`;
  if (rule === 'scaled') return `It asks for ${product}.`;
  return `${product}. That would move against the ratio, so it asks to stay at ${proposal}.`;
}

/** One metric's working, from samples to the count that it asks for. */
export function metricSection(working: MetricWorking, tolerance: Tolerance): Section[] {
  const { metric } = working;
  if (working.failure) return section(`${titleOf(metric)}: broken`, [faultOf(working).cause, ...podLines(working)]);
  const { reading, refill } = working;
  const sum = sumOf(metric, reading);
  return section(titleOf(metric), [
    `${sum.replace(/^the/, 'The')}, against a target of ${level(metric)}${ratioOf(reading)}.`,
    skewLine(working),
    ...podLines(working),
    refill &&
      refill.pods !== reading.pods &&
      `Pods are filled in to argue against a change. With them, ${sumOf(metric, refill)}${ratioOf(refill)}. The HPA shows only the first figure.`,
    ruleLine(working, tolerance),
  ]);
}
