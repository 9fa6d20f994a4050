import { loadLimits } from '../../../workload/limits.ts';
import { startLoad, stopLoad } from '../../clusters/load.ts';
import { pointedCluster } from '../../clusters/pointed.ts';
import { say } from '../../plain/output.ts';
import { type ExitCode, exitCodes, UsageError } from '../../support/errors.ts';

function within(what: string, text: string, most: number): number {
  const value = Number(text);
  if (Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw new UsageError(`${what} must be a whole number from 1 to ${most}, not "${text}".`);
}

export async function load(length: string, options: { url?: string; rate: string }): Promise<ExitCode> {
  const seconds = length.toLowerCase() === 'stop' ? 0 : within('SECONDS', length, loadLimits.seconds);
  const rate = within('--rate', options.rate, loadLimits.rate);
  const { url = '' } = options;
  if (seconds > 0 && !url) throw new UsageError('Say which Service to load, as in: --url http://hello');
  const { client, namespace, isShared } = pointedCluster();
  try {
    await stopLoad(client, namespace);
    if (seconds > 0) await startLoad(client, namespace, { url, rate, seconds, isShared });
  } finally {
    client.close();
  }
  say(
    seconds > 0
      ? `Sending ${rate} requests a second to ${url}. The load ends by itself after ${seconds} s.`
      : 'The load is stopped.',
  );
  return exitCodes.passed;
}
