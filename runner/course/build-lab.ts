import { basename } from 'node:path';
import { questionSchemas, reading } from '../../graders/questions/catalog.ts';
import { answerCheck } from '../../graders/questions/check.ts';
import type { Question } from '../../graders/questions/question.ts';
import { needsCluster } from './defaults.ts';
import { keyOf } from './folders.ts';
import type { LabFile } from './format.ts';
import type { Lab, Origin, Step, WrongAnswer } from './lab.ts';
import { lessonOf, type Source } from './read/source.ts';
import type { Spot } from './read/spot.ts';

type StepFile = LabFile['steps'][number];

/** A valid lab.yaml as a Lab, with its lessons read and everything that it left open decided. */
export function buildLab(source: Source, { values, steps, right, recap, ...facts }: LabFile): Lab {
  const { dir, top } = source;
  const lesson = (owner: Spot): string => {
    const { file } = lessonOf(owner);
    return source.has(file) ? source.lesson(file) : '';
  };
  // Commands cannot stand in for the answer to a question, so they take over at a step with a check.
  const firstTask = (steps.find(({ check }) => check) ?? steps[0])?.id ?? '';
  let acting = firstTask;
  const toStep = ({ text, title, check, wrong, right, ...step }: StepFile, index: number): Step => {
    const spot = top.at('steps', index);
    const question = check ? undefined : (questionOf(step) ?? reading);
    if (check && step.solution) acting = step.id;
    const from = question ? step.id : acting;
    return placed(spot, {
      ...step,
      title: title ?? step.id.replace(/^./, (first) => first.toUpperCase()).replaceAll('-', ' '),
      lesson: lesson(spot),
      question,
      check: check ?? answerCheck(step.id, question ?? reading),
      solution: step.solution ?? question?.solution,
      wrong: toAnswers([...wrong, ...(question?.wrong ?? [])], from, spot.at('wrong')),
      right: toAnswers(right, from, spot.at('right')),
    });
  };
  return {
    ...facts,
    id: basename(dir),
    key: keyOf(dir),
    dir,
    needsCluster: needsCluster(steps),
    steps: steps.map(toStep),
    right: toAnswers(right, firstTask, top.at('right')),
    recap: lesson(top),
  };
}

function toAnswers(answers: StepFile['wrong'], usualFrom: string, list: Spot): WrongAnswer[] {
  return answers.map(({ run, answer, from = usualFrom, ...rest }, index) =>
    placed(list.at(index), { ...rest, play: run ?? answer ?? '', from }),
  );
}

/** Finding lines takes a third of a lab's loading time, and only reports need them. */
function placed<Thing extends object>(spot: Spot, thing: Thing): Thing & Origin {
  const onDemand = (key: keyof Origin): PropertyDescriptor => ({ enumerable: true, get: () => spot.origin[key] });
  return Object.defineProperties(thing, { file: onDemand('file'), line: onDemand('line') }) as Thing & Origin;
}

const questionOf = (step: object): Question | undefined =>
  Object.entries(step).find(([key, value]) => Object.hasOwn(questionSchemas, key) && value)?.[1];
