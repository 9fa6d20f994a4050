import { basename } from 'node:path';
import { questionSchemas, reading } from '../../graders/questions/catalog.ts';
import { answerCheck } from '../../graders/questions/check.ts';
import type { Question } from '../../graders/questions/question.ts';
import { needsCluster } from './defaults.ts';
import { keyOf } from './folders.ts';
import type { LabFile } from './format.ts';
import type { Answer, Lab, Step } from './lab.ts';
import { lessonOf, type Source } from './read/source.ts';
import type { Spot } from './read/spot.ts';

type StepFile = LabFile['steps'][number];

/** A valid lab.yaml as a Lab, with its lessons read and everything that it left open decided. */
export function buildLab(source: Source, { values, steps, right, recap, ...facts }: LabFile): Lab {
  const { dir, top } = source;
  const lesson = (owner: Spot): string => {
    const { file } = lessonOf(owner);
    return source.has(file) ? source.placeholders.inText(source.read(file)) : '';
  };
  // Commands cannot stand in for the answer to a question, so they take over at a step with a check.
  const firstTask = (steps.find(({ check }) => check) ?? steps[0])?.id ?? '';
  let acting = firstTask;
  const toStep = ({ text, title, check, wrong, right, ...step }: StepFile, index: number): Step => {
    const spot = top.at('steps', index);
    const question = check ? undefined : (questionOf(step) ?? reading);
    if (check && step.solution) acting = step.id;
    const from = question ? step.id : acting;
    return {
      ...step,
      ...spot.origin,
      title: title ?? step.id.replace(/^./, (first) => first.toUpperCase()).replaceAll('-', ' '),
      lesson: lesson(spot),
      question,
      check: check ?? answerCheck(step.id, question ?? reading),
      solution: step.solution ?? question?.solution,
      wrong: [...wrong, ...(question?.wrong ?? [])].map((answer, at) => ({
        ...toAnswer(answer, from, spot.at('wrong', at)),
        reason: answer.reason,
      })),
      right: right.map((answer, at) => toAnswer(answer, from, spot.at('right', at))),
    };
  };
  return {
    ...facts,
    id: basename(dir),
    key: keyOf(dir),
    dir,
    needsCluster: needsCluster(steps),
    steps: steps.map(toStep),
    right: right.map((answer, at) => toAnswer(answer, firstTask, top.at('right', at))),
    recap: lesson(top),
  };
}

function toAnswer({ why, run, answer, from }: LabFile['right'][number], usualFrom: string, spot: Spot): Answer {
  return { ...spot.origin, why, play: run ?? answer ?? '', from: from ?? usualFrom };
}

const questionOf = (step: object): Question | undefined =>
  Object.entries(step).find(([key, value]) => Object.hasOwn(questionSchemas, key) && value)?.[1];
