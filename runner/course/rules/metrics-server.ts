import { secondsIn } from '../../../graders/duration.ts';
import { isMapping } from '../read/placeholders.ts';

/** `word` is the flag to point at. */
export interface FlagFault {
  word: string;
  message: string;
  suggestion: string;
}

const [resolutionFlag, timeoutFlag] = ['--metric-resolution', '--kubelet-request-timeout'];
const shortestResolution = 10;

/** The command line of each metrics-server container, wherever a workload, a List or a patch holds it. */
function commandLines(value: unknown): string[][] {
  if (Array.isArray(value)) return value.flatMap(commandLines);
  if (!isMapping(value)) return [];
  const { name, image, command, args } = value;
  const words = [command, args].flat().filter((word) => typeof word === 'string');
  const isServer = [name, image].some((text) => typeof text === 'string' && /(^|\/)metrics-server([:@]|$)/.test(text));
  return isServer && words.length > 0 ? [words] : Object.values(value).flatMap(commandLines);
}

/** A flag takes its value after `=` or from the next word, and the last one counts. */
function flagIn(words: string[], flag: string): string | undefined {
  const values = words.flatMap((word, index) => {
    if (word === flag) return [words[index + 1] ?? ''];
    return word.startsWith(`${flag}=`) ? [word.slice(flag.length + 1)] : [];
  });
  return values.at(-1);
}

function faultOf(words: string[]): FlagFault | undefined {
  const [givenResolution = '60s', givenTimeout] = [resolutionFlag, timeoutFlag].map((flag) => flagIn(words, flag));
  const [resolution, timeout] = [givenResolution, givenTimeout ?? '10s'].map(secondsIn);
  // Such as $(VARIABLE), which only the cluster can fill in.
  if (resolution === undefined || timeout === undefined) return undefined;
  if (resolution < shortestResolution) {
    const message = `metrics-server will not start with a ${resolutionFlag} under ${shortestResolution}s`;
    return { word: resolutionFlag, message, suggestion: `write ${resolutionFlag}=15s` };
  }
  if (timeout * 10 <= resolution * 9) return undefined;
  const pair = `its ${timeoutFlag} of ${givenTimeout ?? '10s by default'} is over 90% of its ${resolutionFlag} of ${givenResolution}`;
  return {
    word: givenTimeout ? timeoutFlag : resolutionFlag,
    message: `metrics-server will not start: ${pair}`,
    suggestion: `give it ${timeoutFlag}=${Math.floor(resolution * 0.9)}s or less`,
  };
}

/** Flags with which metrics-server exits at once. The documents must be within the limits on aliases. */
export const metricsServerFaults = (documents: unknown[]): FlagFault[] =>
  commandLines(documents).flatMap((words) => faultOf(words) ?? []);
