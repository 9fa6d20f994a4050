import type { Entry, Header } from '../../graders/recording/entries.ts';
import { Story } from '../attempt/story.ts';
import { arrange } from '../course/arrange.ts';
import { isOutside } from '../course/folders.ts';
import type { Lab } from '../course/lab.ts';
import { readRecording } from '../recorder/read-recording.ts';
import { UsageError } from '../support/errors.ts';

export interface Regraded {
  header: Header;
  story: Story;
  /** What a reader of the verdicts must know about the recording. */
  notes: string[];
}

/** Gives the lab to grade a recording against, from its header. */
export type LabSource = (header: Header) => Lab;

/** Tells a recording to a new Story, as the live run did. `onEntry` is called once the story has applied each entry. */
export async function regrade(
  path: string,
  labFor: LabSource,
  onEntry?: (story: Story, entry: Entry, line: number) => void,
): Promise<Regraded> {
  let run: Omit<Regraded, 'notes'> | undefined;
  const { cutLine } = await readRecording(
    path,
    {
      header(header) {
        run = { header, story: new Story(arrange(labFor(header), header.seed), header) };
      },
      entry(entry, line) {
        if (!run) return;
        run.story.apply(entry);
        onEntry?.(run.story, entry, line);
      },
    },
    'Use an unchanged copy of the recording, or make a new one.',
  );
  if (!run) throw new UsageError(`${path} holds no recording. Make one with: scalelab try LAB SCRIPT --record FILE`);
  return { ...run, notes: notesOn(run.header, run.story, cutLine) };
}

function notesOn(header: Header, { lab, grading }: Story, cutLine?: number): string[] {
  const missing = grading.kinds.filter((kind) => !grading.world.hasListed(kind));
  return [
    header.lab !== lab.id && `The recording is of the lab ${header.lab}, and is graded against ${lab.id}.`,
    header.outside &&
      !isOutside(lab) &&
      "The recording is of a lab outside the course, and is graded against the course's. Start --lab with ./ to name a folder.",
    cutLine && `The recording is cut off in line ${cutLine}, and is graded as far as it goes.`,
    missing.length > 0 &&
      `The lab's checks read ${missing.join(', ')}, which the recording does not hold, so they cannot pass. Record the lab again.`,
  ].filter((note) => typeof note === 'string');
}
