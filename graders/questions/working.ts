import * as z from 'zod';
import type { Decision, Limits, Proposed } from '../model/decision.ts';
import { plural } from '../wording.ts';
import type { WorkingLine } from './question.ts';

/** Identical Ready pods under an HPA on CPU, as the questions about one pass describe them. */
export const fleetFields = {
  pods: z.int().min(1).max(1000).describe('How many pods there are, all Ready.'),
  target: z.int().min(1).max(10_000).describe("The HPA's target, in percent of the CPU request."),
  min: z.int().min(1).default(1).describe("The HPA's minReplicas."),
  max: z.int().min(1).default(1000).describe("The HPA's maxReplicas."),
};

export const boundsFault = ({ pods, min, max }: { pods: number; min: number; max: number }): string | false =>
  (pods < min || pods > max) && `${pods} is not between min (${min}) and max (${max})`;

/** Two decimals, or as many as it takes not to hide which way the number rounds up. */
function decimal(value: number): string {
  const short = Number(value.toFixed(2));
  return String(Math.ceil(short) === Math.ceil(value) ? short : value);
}

function limitLine({ reason, replicas }: Limits): WorkingLine[] {
  if (reason === 'TooManyReplicas') return [['Bound', `maxReplicas cuts that to ${replicas}`]];
  if (reason === 'TooFewReplicas') return [['Bound', `minReplicas lifts that to ${replicas}`]];
  if (reason !== 'ScaleUpLimit') return [];
  return [['Limit', `one pass may double the count, or go to 4: that allows ${replicas}`]];
}

function formulaLines({ from, tolerance }: Decision, { reading, metric, exact, proposal }: Proposed): WorkingLine[] {
  const [current, target] = [reading.current, metric.target?.value];
  const band = `the tolerance of ${decimal(tolerance.low)} to ${decimal(tolerance.high)}`;
  const ratio = `${current}% ÷ ${target}% = ${Number(reading.ratio.toFixed(3))}`;
  if (exact === undefined) return [['Ratio', `${ratio}, inside ${band}`]];
  return [
    ['Ratio', `${ratio}, outside ${band}`],
    ['Formula', `ceil(${from} × ${current} ÷ ${target}) = ceil(${decimal(exact)}) = ${proposal}`],
  ];
}

export function outcomeText({ from, replicas, outcome }: Decision): string {
  if (outcome !== 'computed') return `the HPA cannot decide, and leaves ${plural(from, 'pod')}`;
  if (replicas === from) return `the HPA holds at ${plural(from, 'pod')}`;
  return `the HPA ${replicas > from ? 'grows' : 'shrinks'} from ${plural(from, 'pod')} to ${replicas}`;
}

/** The model's pass over identical pods, as a learner would do it on paper. */
export function workingOf(decision: Decision): WorkingLine[] {
  const { metrics, limits, from, replicas } = decision;
  const [metric] = metrics;
  const steps: WorkingLine[] =
    metric && !metric.failure && limits
      ? [...formulaLines(decision, metric), ...limitLine(limits)]
      : [['Status', `<unknown>, ScalingActive=False (${decision.conditions.ScalingActive?.reason})`]];
  return [...steps, ['Result', outcomeText(decision) + (replicas < from ? ', after its scale-down window' : '')]];
}
