import { stat } from 'node:fs/promises';
import { type Entry, type Header, recordingFormat } from '../../graders/recording/entries.ts';
import { writeAtomically } from '../support/atomic-write.ts';
import { ExplainedError, messageOf, UsageError } from '../support/errors.ts';
import { parseLine } from './parse-line.ts';
import { formatOf, toEntry, toHeader } from './recording-format.ts';
import { RecordingLines } from './recording-lines.ts';

export interface RecordingReader {
  header(header: Header): void;
  entry(entry: Entry, line: number): void;
}

export interface Ending {
  hasHeader: boolean;
  /** The last line, if it stops short. */
  cutLine?: number;
  isAppendable: boolean;
}

/** The format vouches only for an object's name, so a grader is the first to trip over the rest. */
const misshapen = 'this line or an earlier one lacks a field that grading needs, or has it in another form';

/** Streams a recording, which may come from anyone. An error names the line, and ends with `advice` if it is damaged. */
export async function readRecording(path: string, reader: RecordingReader, advice: string): Promise<Ending> {
  const file = new RecordingLines(path);
  const damage = (line: number, cause: string): UsageError =>
    new UsageError(`${path}:${line} cannot be read as a recording: ${cause}. ${advice}`);
  let hasHeader = false;
  let cutLine: number | undefined;
  let number = 0;
  let t = 0;
  const take = (value: unknown): void => {
    if (hasHeader) {
      const entry = toEntry(value, t);
      t = entry.t;
      reader.entry(entry, number);
      return;
    }
    hasHeader = true;
    refuseOtherFormats(`${path}:${number}`, formatOf(value));
    reader.header(toHeader(value));
  };
  for await (const lines of file) {
    for (const line of lines) {
      number += 1;
      if (line.trim() === '') continue;
      if (cutLine) throw damage(cutLine, 'the line is not JSON');
      try {
        const value = parseLine(line);
        if (value !== undefined) take(value);
        // A power cut can leave zeros in place of the last line.
        else if (line.startsWith('{') || line.startsWith('\0')) cutLine = number;
        else throw new Error('the line is not JSON');
      } catch (error) {
        if (error instanceof ExplainedError) throw error;
        throw damage(number, error instanceof TypeError ? `${misshapen} (${error.message})` : messageOf(error));
      }
    }
  }
  return { hasHeader, cutLine, isAppendable: file.isAppendable && !cutLine };
}

function refuseOtherFormats(place: string, format: unknown): void {
  if (format === undefined) throw new Error('it does not start with a header');
  if (format === recordingFormat) return;
  const found = `${place} is in format ${JSON.stringify(format).slice(0, 20)}`;
  throw new UsageError(`${found}, and this scalelab reads format ${recordingFormat}. Use the scalelab that wrote it.`);
}

/** Reads a recording and leaves it ready for more lines. Resolves to its size, or 0 if it has to begin again. */
export async function resumeRecording(path: string, reader: RecordingReader): Promise<number> {
  const advice = 'Move the file away to start a new attempt; your XP stays.';
  const { hasHeader, cutLine, isAppendable } = await readRecording(path, reader, advice);
  if (!hasHeader) return 0;
  if (!isAppendable) await writeAtomically(path, linesBefore(path, cutLine));
  return (await stat(path)).size;
}

async function* linesBefore(path: string, end = Number.POSITIVE_INFINITY): AsyncGenerator<string> {
  let number = 0;
  for await (const lines of new RecordingLines(path)) {
    const kept = lines.filter((line, index) => number + index + 1 < end && line.trim() !== '');
    number += lines.length;
    yield kept.map((line) => `${line.trim()}\n`).join('');
  }
}
