import { parseArgs } from 'node:util';
import { loadLimits } from './limits.ts';
import { numberOption } from './options.ts';
import { sendRequest, serviceAddress } from './service.ts';

const requestTimeoutMs = 3000;
// After a stall, a burst of everything that fell due would be a different load from the one asked for.
const catchUpSeconds = 0.5;

/** The load generator. It is open-loop: requests leave on schedule, however slowly the answers come. */
export function load(args: string[]): void {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ args, options: { url: text, rate: text, seconds: text } });
  const url = values.url ?? '';
  const address = serviceAddress(url);
  const rate = numberOption('rate', values.rate, 1, loadLimits.rate);
  const seconds = numberOption('seconds', values.seconds, 1, loadLimits.seconds);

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
    const due = Math.ceil(elapsed() * rate) - totals.sent - totals.skipped;
    const count = Math.min(due, Math.ceil(rate * catchUpSeconds));
    totals.skipped += due - count;
    for (let index = 0; index < count; index += 1) void send();
  };
  const report = (): void => {
    const secondsLeft = Math.round(seconds - elapsed());
    console.log(JSON.stringify({ role: 'load', url, rate, ...totals, secondsLeft, error }));
    error = undefined;
    if (totals.served + totals.dropped + totals.skipped >= seconds * rate) process.exit(0);
  };
  setInterval(sendWhatIsDue, Math.min(100, Math.max(10, 1000 / rate)));
  setInterval(report, 1000);
}
