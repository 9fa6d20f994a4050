import { beatOf } from '../../../graders/checks/traffic/beat.ts';
import { loadLimits } from '../../../workload/limits.ts';
import { Profile } from '../../../workload/profile.ts';
import { loadBackend } from '../../clusters/backends.ts';
import { type LoadRequest, startLoad, stopLoad } from '../../clusters/load.ts';
import { pointedCluster } from '../../clusters/pointed.ts';
import { say } from '../../plain/output.ts';
import { type ExitCode, exitCodes, messageOf, UsageError } from '../../support/errors.ts';

interface Aim {
  url?: string;
  only?: boolean;
}

function within(what: string, text: string, most: number): number {
  const value = Number(text);
  if (Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw new UsageError(`${what} must be a whole number from 1 to ${most}, not "${text}".`);
}

function urlOf({ url }: Aim): string {
  if (url) return url;
  throw new UsageError('Say which Service to load, as in: --url http://hello');
}

function profileOf(text: string, beat: number, waves: number): Profile {
  try {
    return new Profile(text, beat, waves);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

async function replaceLoad(aim: Aim, request?: Omit<LoadRequest, 'isShared'>): Promise<void> {
  const only = aim.only ? urlOf(aim) : undefined;
  const { client, namespace, isShared } = pointedCluster();
  try {
    await stopLoad(client, namespace, only);
    if (request) await startLoad(client, namespace, { ...request, isShared });
  } finally {
    client.close();
  }
}

export async function load(length: string, options: Aim & { rate: string }): Promise<ExitCode> {
  const seconds = length.toLowerCase() === 'stop' ? 0 : within('SECONDS', length, loadLimits.seconds);
  const rate = within('--rate', options.rate, loadLimits.rate);
  await replaceLoad(options, seconds > 0 ? { url: urlOf(options), seconds, shape: { rate, seconds } } : undefined);
  say(
    seconds > 0
      ? `Sending ${rate} requests a second to ${options.url}. The load ends by itself after ${seconds} s.`
      : 'The load is stopped.',
  );
  return exitCodes.passed;
}

export async function traffic(text: string, options: Aim & { waves: string }): Promise<ExitCode> {
  const waves = within('--waves', options.waves, loadLimits.waves);
  const url = urlOf(options);
  const { client, record } = pointedCluster();
  client.close();
  const beat = beatOf((await loadBackend(record.backend)).timing(record.pace));
  const { text: profile, seconds } = profileOf(text, beat, waves);
  await replaceLoad(options, { url, seconds, shape: { profile, beat, waves } });
  say(`Traffic is flowing to ${url}. A beat is ${beat} s on this cluster, so it ends after ${Math.round(seconds)} s.`);
  return exitCodes.passed;
}
