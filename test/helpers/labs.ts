import type { Lab, Step } from '../../runner/course/lab.ts';

export const stepOf = (id: string, rest: Partial<Step> = {}) =>
  ({
    id,
    title: `Title of ${id}`,
    xp: 10,
    lesson: `Lesson of ${id}.`,
    look: [],
    wrong: [],
    right: [],
    hints: [],
    ...rest,
  }) as Step;

export const labOf = (id: string, rest: Partial<Lab> = {}) =>
  ({
    id,
    key: id,
    title: `Title of ${id}`,
    goal: `Goal of ${id}.`,
    minutes: 15,
    needsCluster: true,
    namespace: 'hello',
    steps: [stepOf('one'), stepOf('two')],
    recap: 'What you learned.',
    ...rest,
  }) as Lab;
