import { labJsonSchema } from '../../authoring/json-schema.ts';
import { say } from '../../plain/output.ts';
import { type ExitCode, exitCodes } from '../../support/errors.ts';

export function schema(): ExitCode {
  say(labJsonSchema());
  return exitCodes.passed;
}
