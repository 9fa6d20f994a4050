import type { GradedStep } from '../../graders/grading.ts';

/** A script that plays a learner, from one step on. */
export interface Answer {
  why: string;
  run: string;
  /** The lab's solutions play the steps before this one. */
  from: string;
}

export interface WrongAnswer extends Answer {
  /** The verdict's reason that must reject it. */
  reason: string;
}

export interface Step extends GradedStep {
  title: string;
  xp: number;
  /** Markdown, with the lab's values filled in. */
  lesson: string;
  /** The command that does the step. A step without one only observes. */
  solution?: string;
  /** Commands that show what is going on, and change nothing. */
  look: string[];
  /** The command that opens another try after a failure or a gap. */
  retry?: string;
  /** The file of the working copy that the step is about. */
  edit?: string;
  wrong: WrongAnswer[];
}

export interface Lab {
  id: string;
  dir: string;
  title: string;
  goal: string;
  minutes: number;
  needsCluster: boolean;
  namespace: string;
  /** Manifests of tilt/ that join the working copy. */
  addons: string[];
  steps: Step[];
  /** Other ways through the lab that must pass. */
  right: Answer[];
  /** Markdown, shown when every step has passed. */
  recap: string;
}
