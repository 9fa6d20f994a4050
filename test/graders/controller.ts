import type { Hpa } from '../../graders/recording/objects.ts';

/** The HPA controller's pass for one CPU metric with `behavior` set and no rate limit. It only writes stories. */
export class Controller {
  #history: { t: number; count: number }[] = [];
  #counted = 0;

  /** The status that a pass at `t` writes. `cpu` is undefined when no metric can be read. */
  pass({ spec, status }: Hpa, t: number, from: number, cpu: number | undefined, ready: number): Hpa['status'] {
    const { minReplicas: min = 1, maxReplicas: max, behavior, metrics } = spec;
    const conditions = new Map(status?.conditions?.map((condition) => [condition.type, condition]));
    const set = (type: string, isTrue: boolean, reason: string) =>
      conditions.set(type, { type, status: isTrue ? 'True' : 'False', reason, message: reason });
    const clamp = (count: number) => Math.min(max, Math.max(min, count));
    const write = (to: number, currentMetrics: { type: string }[] | null) => {
      if (to !== from) set('AbleToScale', true, 'SucceededRescale');
      const lastScaleTime = to === from ? status?.lastScaleTime : new Date(t).toISOString();
      const counts = { currentReplicas: from, desiredReplicas: to };
      return { ...counts, lastScaleTime, currentMetrics, conditions: [...conditions.values()] };
    };

    if (this.#history.length === 0) this.#history.push({ t, count: from });
    set('AbleToScale', true, 'SucceededGetScale');
    if (from === 0) set('ScalingActive', false, 'ScalingDisabled');
    if (from === 0 || clamp(from) !== from) return write(from && clamp(from), null);
    set('ScalingActive', cpu !== undefined, cpu === undefined ? 'FailedGetResourceMetric' : 'ValidMetricFound');
    if (cpu === undefined) return write(from, [{ type: '' }]);

    const ratio = cpu / (metrics?.[0]?.resource?.target?.averageUtilization ?? 80);
    // Pods that were just added have no samples, and the controller assumes that they are busy.
    const hasNewPods = from > this.#counted;
    const proposal = ratio <= 1.1 && (ratio >= 0.9 || hasNewPods) ? from : Math.ceil(ratio * ready);
    this.#counted = from;
    const windowMs = (behavior?.scaleDown?.stabilizationWindowSeconds ?? 300) * 1000;
    this.#history = [...this.#history.filter((record) => t - record.t < windowMs), { t, count: proposal }];
    const ceiling = behavior?.scaleUp?.selectPolicy === 'Disabled' ? from : Number.POSITIVE_INFINITY;
    const stable = Math.min(Math.max(from, proposal), Math.max(...this.#history.map(({ count }) => count)), ceiling);
    const limit = stable > max ? 'TooManyReplicas' : stable < min ? 'TooFewReplicas' : 'DesiredWithinRange';
    set('AbleToScale', true, stable > proposal ? 'ScaleDownStabilized' : 'ReadyForNewScale');
    set('ScalingLimited', clamp(stable) !== stable, limit);
    // A real reading never repeats exactly, so every pass changes the status.
    const current = { averageUtilization: cpu, averageValue: `${cpu * 1000 + (t % 997)}u` };
    const reading = { type: 'Resource', resource: { name: 'cpu', current } };
    return write(clamp(stable), [reading]);
  }
}
