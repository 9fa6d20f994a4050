// The readings at which the count would change, found by asking the model and not by turning its formula round.
import { type Decision, decide, type PodState, type Proposed, type Situation } from '../model/index.ts';
import { isBytes, isWhole } from './figures.ts';

export interface Threshold {
  /** In the target's unit. */
  level: number;
  replicas: number;
}

/** Beyond a million times its target, no reading is worth naming. */
const mostSteps = 2 ** 30;

/** A round unit of about a hundredth of the target or less. */
function stepOf({ metric }: Proposed): number {
  const { type, value = 1 } = metric.target ?? {};
  if (type === 'Utilization') return 1;
  if (isBytes(metric)) return 1000 * (value >= 1000 * 2 ** 24 ? 2 ** 20 : 1024);
  return 10 ** Math.max(0, Math.floor(Math.log10(value)) - 2);
}

/** Gives the decision for any reading of one metric, as if it were the only one. */
function trial(situation: Situation, working: Proposed, index: number): (level: number) => Decision {
  const { metric, reading, pods } = working;
  const alone = { ...situation, spec: { ...situation.spec, metrics: [metric] } };
  const weight = metric.target?.type === 'Value' ? 1 : Math.max(1, reading.pods);
  const totalAt = (level: number): number =>
    reading.requests === undefined ? level * weight : Math.ceil((level * reading.requests) / 100);
  if (isWhole(metric)) return (level) => decide({ ...alone, values: [totalAt(level)] });

  // Only the sum matters, so one counted pod can carry all of it.
  const using = <T extends Pick<PodState, 'sample'>>(pod: T, usage: number): T => {
    const containers = [{ name: metric.container ?? '', usage: { [metric.name]: usage } }];
    return { ...pod, values: [usage], sample: pod.sample && { ...pod.sample, containers } };
  };
  const idle = situation.pods.map((pod, at) =>
    pods[at]?.usage === undefined ? { ...pod, values: [pod.values?.[index]] } : using(pod, 0),
  );
  const gone = new Set(pods.filter((pod) => pod.class === 'leftover').map((pod) => pod.name));
  const leftovers = situation.leftovers?.filter(({ name }) => gone.has(name)).map((leftover) => using(leftover, 0));
  const carrier = pods.findIndex((pod) => pod.class === 'ready');
  return (level) =>
    decide({ ...alone, leftovers, pods: idle.map((pod, at) => (at === carrier ? using(pod, totalAt(level)) : pod)) });
}

/** The nearest readings of a metric at which one pass would give more, and fewer, than `count`. */
export function thresholdsOf(
  situation: Situation,
  working: Proposed,
  index: number,
  count: number,
): { more?: Threshold; fewer?: Threshold } {
  const [step, decideAt] = [stepOf(working), trial(situation, working, index)];
  const countAt = (steps: number): number => decideAt(steps * step).replicas;
  const now = Number.isFinite(working.reading.current) ? working.reading.current / step : 0;
  const search = (direction: 1 | -1, start: number, end: number): Threshold | undefined => {
    const differs = (steps: number): boolean => direction * (countAt(steps) - count) > 0;
    if (!differs(end)) return undefined;
    // Strides double until they pass the change, and then the last one is halved.
    let [near, far] = [start, start];
    for (let stride = 1; !differs(far); stride *= 2) {
      [near, far] = [far, direction > 0 ? Math.min(end, far + stride) : Math.max(end, far - stride)];
    }
    while (Math.abs(far - near) > 1) {
      const middle = Math.floor((near + far) / 2);
      [near, far] = differs(middle) ? [near, middle] : [middle, far];
    }
    return { level: far * step, replicas: countAt(far) };
  };
  if (now > mostSteps) return {};
  const isAlreadyFewer = decideAt(now * step).replicas < count;
  return {
    more: search(1, Math.ceil(now), mostSteps),
    fewer: isAlreadyFewer ? undefined : search(-1, Math.floor(now), 0),
  };
}
