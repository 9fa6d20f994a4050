import type { LoadSpell } from '../scaling/load.ts';
import type { Scaling } from '../scaling/scaling.ts';
import { rampSeconds, scaleUpFault } from '../scaling/settings.ts';
import { cpuRequestOf, readyOf, replicasOf } from '../scaling/target.ts';
import { type Cause, failed, inconclusive, underway } from '../verdict.ts';
import { plural, seconds } from '../wording.ts';
import { whyNoFreshSamples } from './metrics-api.ts';
import { loadAgain, loadInGap } from './no-load.ts';
import { whyNotReady, whyNoWorkload } from './workload.ts';

/** The HPA ignores a metric within this factor of its target. */
const tolerance = 1.1;
/** A load has to clear the line by this factor before falling short is not its own fault. */
const margin = 1.25;
const slackSeconds = 5;

/** The load that the learner ordered. They answer for this, and the machine for what arrived. */
interface Order {
  rate: number;
  since: number;
  until: number;
}

/** Without a generator's word, what arrived is all that is known. */
function orderBehind(load: LoadSpell, { world: { generators } }: Scaling): Order {
  const { newest, running } = generators;
  if (!newest?.report || newest.heardAt < load.since) return { ...load, rate: load.peakRate };
  const { rate, sent, skipped } = newest.report;
  const others = running.filter((generator) => generator !== newest);
  const total = others.reduce((sum, { report }) => sum + (report?.rate ?? 0), rate);
  const since = Math.min(load.since, newest.heardAt - (1000 * (sent + skipped)) / rate);
  return { rate: total, since, until: Math.max(load.until, newest.heardAt) };
}

/** Why a load that did arrive has not made the HPA want more than `pods` pods at a target of `cpu` percent. */
export function whyLoadFellShort(scaling: Scaling, pods: number, cpu: number): Cause {
  const { world, workload, hpas, load, changedAt } = scaling;
  const { metricLag, sync } = world.timing;
  const [hpa] = hpas;
  if (!workload || !hpa || !load) return whyNoWorkload(scaling);
  const disabled = scaleUpFault(hpa);
  if (disabled) return disabled;
  const upWindow = hpa.spec.behavior?.scaleUp?.stabilizationWindowSeconds ?? 0;
  const reaction = metricLag + 2 * sync + slackSeconds + upWindow + rampSeconds(hpa, 'scaleUp');
  const arriving = `${Math.round(load.peakRate)} requests a second`;
  const lastChange = Math.max(load.since, world.generators.newest?.seenAt ?? 0, ...Object.values(changedAt));
  if (scaling.isLoaded && !world.isPast(lastChange, reaction)) {
    return underway('reacting', `${arriving} are arriving, and the HPA needs a few samples to see them`);
  }
  if (!scaling.isLoaded && scaling.showsLoad(world.now)) {
    return underway('reacting', 'the load has ended, and the HPA may still see its last samples');
  }

  const order = orderBehind(load, scaling);
  const needed = pods * cpuRequestOf(workload) * (cpu / 100) * tolerance;
  const isEnough = (rate: number): boolean => load.millicoresAt(rate) >= needed * margin;
  const isMeasurable = order.until - order.since >= 3000;
  if (isMeasurable && !isEnough(order.rate)) {
    const work = `${Math.round(order.rate)} requests a second make about ${Math.round(load.millicoresAt(order.rate))}m of CPU`;
    const seen = `the load is too weak: ${work}, and wanting more than ${plural(pods, 'pod')} takes clearly over ${Math.round(needed)}m`;
    return failed('load-too-weak', seen, 'start a stronger load; the HPA is right not to ask for more');
  }
  if (changedAt.gap > order.since && !scaling.isLoaded) return loadInGap;
  if (readyOf(workload) < replicasOf(workload)) return whyNotReady(scaling);
  const unmeasured = whyNoFreshSamples(scaling);
  if (unmeasured) return unmeasured;
  const undelivered = (seen: string): Cause =>
    inconclusive('load-undelivered', seen, `close busy programs, and ${loadAgain}`);
  if (isMeasurable && load.peakRate < order.rate / margin && !isEnough(load.peakRate)) {
    return undelivered(`this machine delivered only ${arriving} of the ${order.rate} asked for`);
  }
  const watchedMs = order.until - Math.max(order.since, changedAt.hpa, world.metricsInstalledAt ?? 0);
  if (!scaling.isLoaded && watchedMs < reaction * 1000) {
    const seen = `the HPA had ${seconds(Math.max(0, watchedMs))} of load, and it can need ${reaction} s to react`;
    return failed('load-too-short', seen, `${loadAgain}, and let it run`);
  }
  if (changedAt.reading > order.until - reaction * 1000) {
    return inconclusive('metrics-outage', 'the HPA could not read its metric for part of the load', loadAgain);
  }
  return undelivered(`${arriving} arrived, but the HPA did not see the CPU that they cost`);
}
