import { EnvironmentError } from '../support/errors.ts';

/** A step's set-up exited with an error. */
export class SetUpError extends EnvironmentError {
  readonly stepId: string;
  /** What happened, without the advice to a learner. */
  readonly finding: string;

  constructor(labId: string, stepId: string, output: string) {
    const finding = `The set-up of the step ${stepId} failed:\n${output}`;
    super(`${finding}\nStart the lab again to repeat it, or start afresh with: scalelab reset ${labId}`);
    this.stepId = stepId;
    this.finding = finding;
  }
}
