import { parseArgs } from 'node:util';
import { loadLimits } from './limits.ts';
import { numberOption } from './options.ts';
import { Profile } from './profile.ts';
import { sendRequest, serviceAddress } from './service.ts';

const requestTimeoutMs = 3000;
// After a stall, a burst of everything that fell due would be a different load from the one asked for.
const catchUpSeconds = 0.5;
const text = { type: 'string' } as const;
const options = { url: text, rate: text, seconds: text, profile: text, beat: text, waves: text };

/** A steady rate is a profile of one stage. Only a profile that was asked for is reported as an order. */
function planOf(values: { [Name in keyof typeof options]?: string }): { profile: Profile; order?: object } {
  if (values.profile === undefined) {
    const rate = numberOption('rate', values.rate, 1, loadLimits.rate);
    return { profile: new Profile(`${rate}x1`, numberOption('seconds', values.seconds, 1, loadLimits.seconds), 1) };
  }
  const beat = numberOption('beat', values.beat, 1, loadLimits.seconds);
  const waves = Math.floor(numberOption('waves', values.waves, 1, loadLimits.waves));
  const profile = new Profile(values.profile, beat, waves);
  const requests = profile.at(profile.seconds).due;
  return { profile, order: { profile: profile.text, waves, beat, seconds: hundredths(profile.seconds), requests } };
}

const hundredths = (value: number): number => Math.round(value * 100) / 100;

/** The load generator. It is open-loop: requests leave on schedule, however slowly the answers come. */
export function load(args: string[]): void {
  const { values } = parseArgs({ args, options });
  const url = values.url ?? '';
  const address = serviceAddress(url);
  const { profile, order } = planOf(values);
  const { seconds } = profile;

  const startedAt = performance.now();
  const elapsed = (): number => Math.min(seconds, (performance.now() - startedAt) / 1000);
  const totals = { sent: 0, served: 0, dropped: 0, skipped: 0 };
  let error: string | undefined;

  const send = async (): Promise<void> => {
    totals.sent += 1;
    const failure = await sendRequest(address, AbortSignal.timeout(requestTimeoutMs));
    totals[failure ? 'dropped' : 'served'] += 1;
    error = failure ?? error;
  };
  const sendWhatIsDue = (): void => {
    const { rate, due } = profile.at(elapsed());
    const owed = Math.max(0, due - totals.sent - totals.skipped);
    const count = Math.min(owed, Math.ceil(rate * catchUpSeconds));
    totals.skipped += owed - count;
    for (let index = 0; index < count; index += 1) void send();
    setTimeout(sendWhatIsDue, Math.min(100, Math.max(10, 1000 / rate)));
  };
  const report = (): void => {
    const now = elapsed();
    const { rate, due } = profile.at(now);
    const progress = { secondsLeft: Math.round(seconds - now), order: order && { ...order, elapsed: hundredths(now) } };
    console.log(JSON.stringify({ role: 'load', url, rate: hundredths(rate), ...totals, error, ...progress }));
    error = undefined;
    if (now === seconds && totals.served + totals.dropped + totals.skipped >= due) process.exit(0);
  };
  sendWhatIsDue();
  setInterval(report, 1000);
}
