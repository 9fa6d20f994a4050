import { checkSchema } from '../../../graders/checks/catalog.ts';
import { beatOf } from '../../../graders/checks/traffic/beat.ts';
import { Grading } from '../../../graders/grading.ts';
import { Profile } from '../../../workload/profile.ts';
import type { Recording } from '../lab.ts';

/** The reports of a generator that plays a profile, one a second. `serve` says how many of so many are served. */
export function* reports(
  timing,
  { traffic, waves = 1, beat = beatOf(timing), url = 'http://hello' },
  serve = (n) => n,
) {
  const profile = new Profile(traffic, beat, waves);
  const { seconds } = profile;
  const order = { profile: traffic, waves, beat, seconds, requests: profile.at(seconds).due };
  let [sent, served] = [0, 0];
  for (let second = 1; second < seconds + 1; second += 1) {
    const elapsed = Math.min(second, seconds);
    const { rate, due } = profile.at(elapsed);
    served += serve(due - sent);
    sent = due;
    const totals = { sent, served, dropped: sent - served, skipped: 0 };
    yield { role: 'load', url, rate, ...totals, secondsLeft: seconds - elapsed, order: { ...order, elapsed } };
  }
}

export function verdictOf(check, { timing, entries }: Recording) {
  const steps = [{ id: 'it', check: checkSchema({}).parse(check), after: [] }];
  const grading = new Grading(steps, { backend: 'embedded', namespace: 'hello', timing });
  for (const entry of entries) grading.apply(entry);
  return grading.verdicts.get('it');
}

/** As in "failed flapping", or "pending playing..." while it can still change. */
export function outcomeOf(check, recording: Recording) {
  const { status, reason, moving } = verdictOf(check, recording);
  return status === 'passed' ? status : `${status} ${reason}${moving ? '...' : ''}`;
}
