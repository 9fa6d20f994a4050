import type { Generator } from '../recording/world.ts';
import type { LoadSpell } from '../scaling/load.ts';
import type { Scaling } from '../scaling/scaling.ts';
import { rampSeconds } from '../scaling/settings.ts';
import { cpuRequestOf, nameOf, readyOf } from '../scaling/target.ts';
import { type Cause, failed, inconclusive, notYet, underway } from '../verdict.ts';
import { plural, seconds } from '../wording.ts';
import { serviceFault, whyNotReady } from './workload.ts';

export const loadAgain = 'start the load again';
/** The HPA ignores a metric within this factor of its target. */
const tolerance = 1.1;
/** Serving a request costs a little more than its stated work. */
const overhead = 1.25;
const slackSeconds = 5;

/** Why no load from the latest try has reached the workload, if none has. */
export function whyNoLoad(scaling: Scaling): Cause | undefined {
  const { world, load, target } = scaling;
  const { generator } = world;
  if (load?.isSustained && load.since >= (generator?.seenAt ?? 0)) return undefined;
  if (scaling.isLoaded) return underway('load-starting', 'the first requests are arriving');
  if (generator) return whyGeneratorMisses(scaling, generator);
  return notYet('no-load', `no load has reached ${nameOf(target)}`, 'start the load');
}

function whyGeneratorMisses(scaling: Scaling, { pod, report, running, seenAt }: Generator): Cause {
  const { world, workload, changedAt } = scaling;
  const logs = `read kubectl logs ${pod.metadata.name}`;
  const since = Math.max(seenAt, changedAt.pods, changedAt.gap);
  const hasTime = running && !world.isPast(since, world.timing.podStart);
  if (!running && changedAt.pods > seenAt) return notYet('no-load', 'the load is over', loadAgain);
  if (!report) {
    if (hasTime) return underway('load-starting', 'the load generator is starting');
    if (pod.status?.phase === 'Failed')
      return failed('generator-failed', 'the load generator ended with an error', logs);
    if (!running) return notYet('no-load', 'the load was stopped before it began', loadAgain);
    return inconclusive(
      'generator-stuck',
      'the load generator did not start',
      `read kubectl describe pod ${pod.metadata.name}`,
    );
  }
  const missed = `the load never reached the app: ${plural(report.sent, 'request')} went to ${report.url}`;
  const [, service = '', port = '80'] = /^http:\/\/([^.:/]+)[^:/]*(?::(\d+))?/.exec(report.url.toLowerCase()) ?? [];
  const fault = serviceFault(scaling, service, Number(port));
  if (fault) return failed('load-missed', `${missed}, and ${fault.seen}`, `${fault.next}, and ${loadAgain}`);
  if (workload && readyOf(workload) === 0) return whyNotReady(scaling);
  if (hasTime) return underway('load-starting', 'the load generator has started, and no request has arrived yet');
  if (!running && report.served > 0) return failed('load-too-short', 'the load ended as soon as it began', loadAgain);
  return inconclusive('load-lost', `${missed}, though the Service looks right`, `${logs}, and ${loadAgain}`);
}

/** Why a load that did arrive has not made the HPA want more than `pods` pods at a target of `cpu` percent. */
export function whyLoadFellShort(scaling: Scaling, load: LoadSpell, pods: number, cpu: number): Cause {
  const { world, workload, hpas, changedAt } = scaling;
  const { metricLag, sync } = world.timing;
  const [hpa] = hpas;
  const upWindow = hpa?.spec.behavior?.scaleUp?.stabilizationWindowSeconds ?? 0;
  const reaction = metricLag + 2 * sync + slackSeconds + upWindow + (hpa ? rampSeconds(hpa, 'scaleUp') : 0);
  const readySince = Math.max(load.since, changedAt.hpa, changedAt.reading, changedAt.gap);
  const arriving = `${Math.round(load.peakRate)} requests a second`;
  if (scaling.isLoaded && !world.isPast(Math.max(readySince, changedAt.pods), reaction)) {
    return underway('reacting', `${arriving} are arriving, and the HPA needs a few samples to see them`);
  }
  if (!scaling.isLoaded && !world.isPast(load.until, metricLag + sync)) {
    return underway('reacting', 'the load has ended, and the HPA may still see its last samples');
  }
  const needed = pods * (workload ? cpuRequestOf(workload) : 0) * (cpu / 100) * tolerance;
  const report = world.generator?.report;
  const offered = load.millicoresAt(load.peakRate);
  if (report && report.skipped > report.sent / 5 && load.millicoresAt(report.rate) > needed) {
    const seen = `this machine could send only ${arriving} of the ${report.rate} asked for`;
    return inconclusive('load-undelivered', seen, `close busy programs, and ${loadAgain}`);
  }
  if (changedAt.gap > load.since && !scaling.isLoaded) {
    return inconclusive('gap', 'part of the load fell into a gap in the recording', loadAgain);
  }
  if (offered < needed * overhead && load.until - load.since >= 3000) {
    const work = `${arriving} make about ${Math.round(offered)}m of CPU`;
    const seen = `the load is too weak: ${work}, and wanting more than ${plural(pods, 'pod')} takes clearly over ${Math.round(needed)}m`;
    return failed('load-too-weak', seen, 'start a stronger load; the HPA is right not to ask for more');
  }
  if (!scaling.isLoaded && load.until - Math.max(load.since, changedAt.hpa) < reaction * 1000) {
    const seen = `the load ended after ${seconds(load.until - load.since)}, before the HPA had its ${reaction} s to react`;
    return failed('load-too-short', seen, `${loadAgain}, and let it run`);
  }
  const seen = `${arriving} arrived, which is enough, but the HPA did not see the CPU that they cost`;
  return inconclusive('load-undelivered', seen, `close busy programs, and ${loadAgain}`);
}
