import type { GeneratorReport } from '../recording/entries.ts';
import type { Generator } from '../recording/generators.ts';
import type { Scaling } from '../scaling/scaling.ts';
import { nameOf, readyOf } from '../scaling/target.ts';
import { type Cause, failed, inconclusive, notYet, underway } from '../verdict.ts';
import { plural } from '../wording.ts';
import { serviceFault, whyNotReady } from './workload.ts';

export const loadAgain = 'start the load again';
export const loadInGap = inconclusive('gap', 'part of the load fell into a gap in the recording', loadAgain);

/** Why the load that the learner last started is not reaching the workload, or never did. */
export function whyNoLoad(scaling: Scaling): Cause | undefined {
  const { world, load, target } = scaling;
  const generator = world.generators.newest;
  if (scaling.isLoaded) return undefined;
  if (scaling.isVisited) return underway('load-starting', 'the first requests are arriving');
  if (!generator)
    return load ? undefined : notYet('no-load', `no load has reached ${nameOf(target)}`, 'start the load');
  const hasArrived = load && (load.since >= generator.seenAt || load.outlasts(generator.seenAt));
  if (hasArrived && !generator.running) return undefined;
  const cause = whyGeneratorMisses(scaling, generator);
  // Whatever became of this generator, the HPA may yet act on earlier load.
  return { ...cause, moving: cause.moving || scaling.showsLoad(world.now) };
}

function whyGeneratorMisses(scaling: Scaling, { pod, report, running, seenAt }: Generator): Cause {
  const { world, workload, load, changedAt } = scaling;
  const { name } = pod.metadata;
  const since = Math.max(seenAt, changedAt.pods, changedAt.gap, load?.until ?? 0);
  const hasTime = running && !world.isPast(since, world.timing.podStart);
  const wrongAim = report && aimFault(scaling, report);
  if (wrongAim) return wrongAim;
  if (!running && changedAt.gap > seenAt) return loadInGap;
  if (!running && changedAt.pods > seenAt) return notYet('no-load', 'the load is over', loadAgain);
  if (!report) {
    if (hasTime) return underway('load-starting', 'the load generator is starting');
    if (pod.status?.phase === 'Failed') {
      return failed('generator-failed', 'the load generator ended with an error', `read kubectl logs ${name}`);
    }
    if (!running) return notYet('no-load', 'the load was stopped before it began', loadAgain);
    return inconclusive('generator-stuck', 'the load generator did not start', `read kubectl describe pod ${name}`);
  }
  if (workload && readyOf(workload) === 0) return whyNotReady(scaling);
  if (hasTime) return underway('load-starting', 'the load generator is running, and no request is arriving yet');
  if (!running && report.served > 0 && report.dropped + report.skipped === 0) {
    return failed('load-too-short', 'the load ended as soon as it began', loadAgain);
  }
  const seen = `${report.served} of ${plural(report.sent, 'request')} to ${report.url} were served and none arrive now, though the Service looks right`;
  return inconclusive('load-lost', seen, `close busy programs, and ${loadAgain}`);
}

/** What the generator's URL and the Services alone show to be wrong. */
function aimFault(scaling: Scaling, { url, sent, served }: GeneratorReport): Cause | undefined {
  const { namespace } = scaling.world;
  const [, service = '', itsNamespace = namespace, port = '80', path] =
    /^http:\/\/([^.:/]+)(?:\.([^.:/]+))?[^:/]*(?::(\d+))?(.*)/.exec(url.toLowerCase()) ?? [];
  const outcome = served > 0 ? 'does not reach' : 'never reached';
  const missed = ({ seen, next }: Pick<Cause, 'seen' | 'next'>): Cause =>
    failed(
      'load-missed',
      `the load ${outcome} the app: ${plural(sent, 'request')} went to ${url}, and ${seen}`,
      `${next}, and ${loadAgain}`,
    );
  if (itsNamespace !== namespace) return missed({ seen: `the app is in ${namespace}`, next: 'correct the URL' });
  if (path === '/healthz') return missed({ seen: 'that path costs no CPU', next: 'use another path' });
  const fault = serviceFault(scaling, service, Number(port));
  return fault && missed(fault);
}
