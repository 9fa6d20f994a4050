export const exitCodes = { passed: 0, unfinished: 1, usage: 2, environment: 3 } as const;
export type ExitCode = (typeof exitCodes)[keyof typeof exitCodes];

/** A fault that is shown as one message, with no stack. The message names the cause and ends with what to do. */
export class ExplainedError extends Error {
  readonly exitCode: ExitCode;

  constructor(message: string, exitCode: ExitCode, options?: ErrorOptions) {
    super(message, options);
    this.exitCode = exitCode;
  }
}

/** The command line or a file that the user wrote is wrong. */
export class UsageError extends ExplainedError {
  constructor(message: string, options?: ErrorOptions) {
    super(message, exitCodes.usage, options);
  }
}

/** The machine, the network or the cluster is at fault. */
export class EnvironmentError extends ExplainedError {
  constructor(message: string, options?: ErrorOptions) {
    super(message, exitCodes.environment, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
