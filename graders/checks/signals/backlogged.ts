import type { Scaling } from '../../scaling/scaling.ts';
import { nameOf, readyOf } from '../../scaling/target.ts';
import { failed, inconclusive, notYet, passed, underway } from '../../verdict.ts';
import { plural } from '../../wording.ts';
import type { Check } from '../check.ts';
import { fillAgain, Queue } from './queue.ts';

/** The queue holds at least `backlog` jobs. */
export function backlogged(scaling: Scaling, { backlog }: { backlog: number }): Check {
  const { world, target, kinds } = scaling;
  const queue = new Queue(world);
  let peak = 0;
  return {
    kinds,
    expected: `${backlog} jobs or more wait in the queue`,
    observe(entry) {
      queue.see(entry);
      peak = Math.max(peak, queue.report?.depth ?? 0);
    },
    judge() {
      const workers = plural(scaling.workload ? readyOf(scaling.workload) : 0, 'pod');
      if (peak >= backlog) return passed(`${peak} jobs waited for ${workers} of ${nameOf(target)}`);
      const silence = queue.whySilent();
      if (silence) return silence;
      if (queue.isFilling) return underway('filling', `the queue holds ${plural(queue.report?.depth ?? 0, 'job')}`);
      const { report } = world.generators.newest ?? {};
      if (!report) return notYet('no-backlog', 'the queue has had no backlog', fillAgain);
      const seen = `the queue never held more than ${plural(peak, 'job')}`;
      const lost = report.dropped + report.skipped;
      if (peak > 0 && lost > 0 && peak + lost >= backlog) {
        return inconclusive('load-undelivered', `${seen}, because ${lost} did not arrive`, `${fillAgain} again`);
      }
      return failed(
        'backlog-too-small',
        `${seen}, after load to ${report.url}`,
        `${fillAgain} faster than it is emptied`,
      );
    },
  };
}
