import { messageOf, UsageError } from '../support/errors.ts';

const format = 1;

export interface AttemptRecord {
  /** Relative to the home. */
  recording: string;
  startedAt: string;
  backend: string;
  namespace: string;
  clusterId: string;
  /** The order of a lab's shuffled steps. */
  seed?: number;
  closed?: boolean;
}

export interface LabProgress {
  /** XP by step id. */
  earned: Record<string, number>;
  /** XP for finishing the lab. */
  bonus?: number;
  attempts: AttemptRecord[];
}

export interface Progress {
  format: typeof format;
  labs: Record<string, LabProgress>;
}

/** Ids are the keys, so a table inherits nothing that an id such as `constructor` could find. */
function table<T>(entries: Record<string, T> = {}): Record<string, T> {
  return Object.assign(Object.create(null), entries);
}

export function emptyProgress(): Progress {
  return { format, labs: table() };
}

/** A lab's entry, added if there is none yet. */
export function labProgress(progress: Progress, labId: string): LabProgress {
  progress.labs[labId] ??= { earned: table(), attempts: [] };
  return progress.labs[labId];
}

// Checked by hand: loading a schema library would take longer than all the rest of `scalelab list`.
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isXp = (value: unknown): boolean => typeof value === 'number' && Number.isFinite(value) && value >= 0;
const isAttempt = (value: unknown): boolean =>
  isObject(value) &&
  ['recording', 'startedAt', 'backend', 'namespace', 'clusterId'].every((key) => typeof value[key] === 'string') &&
  (value.closed === undefined || typeof value.closed === 'boolean');
const isLabProgress = (value: unknown): value is LabProgress =>
  isObject(value) &&
  isObject(value.earned) &&
  Object.values(value.earned).every(isXp) &&
  (value.bonus === undefined || isXp(value.bonus)) &&
  Array.isArray(value.attempts) &&
  value.attempts.every(isAttempt);

/** `file` names the text in errors. */
export function parseProgress(text: string, file: string): Progress {
  const damaged = (cause: string): UsageError =>
    new UsageError(`${file} is damaged (${cause}) and was left as it is. Repair it, or move it away to start afresh.`);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw damaged(messageOf(error));
  }
  if (isObject(data) && typeof data.format === 'number' && data.format > format) {
    throw new UsageError(
      `${file} has format ${data.format}, from a newer scalelab, and was left as it is. ` +
        'Update scalelab, or set SCALELAB_HOME to another folder.',
    );
  }
  if (!isObject(data) || data.format !== format || !isObject(data.labs)) {
    throw damaged(`it needs "format": ${format} and "labs"`);
  }
  const progress = { ...data, ...emptyProgress() };
  for (const [id, lab] of Object.entries(data.labs)) {
    if (!isLabProgress(lab)) throw damaged(`the entry of lab ${JSON.stringify(id)} is not valid`);
    progress.labs[id] = { ...lab, earned: table(lab.earned) };
  }
  return progress;
}
