import type { GradedStep } from '../../graders/grading.ts';
import type { Question } from '../../graders/questions/question.ts';

/** Where something is written: the absolute path of a lab.yaml, and a line of it. */
export interface Origin {
  file: string;
  line: number;
}

/** What a learner does, from one step on: a shell script, or the answer to a question. */
export interface Answer extends Origin {
  why: string;
  play: string;
  /** The lab's solutions play the steps before this one. */
  from: string;
}

export interface WrongAnswer extends Answer {
  /** The verdict's reason that must reject it. Without one, any will do that is not the environment's fault. */
  reason?: string;
}

export interface Hint {
  say: string;
  /** The verdict's reasons that it fits. With none, it always does. */
  when: string[];
}

export interface Step extends GradedStep, Origin {
  title: string;
  xp: number;
  /** Markdown, with the lab's values filled in. */
  lesson: string;
  /** Set when the step is answered, and not done to a cluster. */
  question?: Question;
  /** The command that does the step, or a question's right answer. A step without one only observes. */
  solution?: string;
  /** Commands that show what is going on, and change nothing. */
  look: string[];
  /** The command that opens another try after a failure or a gap. */
  retry?: string;
  /** The file of the working copy that the step is about. */
  edit?: string;
  only: string[];
  hints: Hint[];
  /** The learner is told only what is expected. The verdict's diagnosis becomes the last hints. */
  discreet: boolean;
  /** Neighbouring steps that have this come in a seeded order. */
  shuffle: boolean;
  wrong: WrongAnswer[];
  /** Other solutions, which must pass this step and those that only observe it. */
  right: Answer[];
}

export interface Lab {
  /** The name of its folder. */
  id: string;
  /** Names its progress and its working copy: the id in the course, and outside it the id with a mark of its path. */
  key: string;
  dir: string;
  title: string;
  goal: string;
  minutes: number;
  needsCluster: boolean;
  namespace: string;
  /** Manifests of tilt/ that join the working copy. */
  addons: string[];
  /** Solutions are shown only on request. */
  challenge: boolean;
  /** Whether `minutes` is shown as a running clock. */
  timed: boolean;
  /** The lab counts dropped requests, so it is tested with no other beside it. */
  alone: boolean;
  steps: Step[];
  /** Other ways through the whole lab, which must pass every step. */
  right: Answer[];
  /** Markdown, shown when every step has passed. */
  recap: string;
}
