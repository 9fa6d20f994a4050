import { EnvironmentError } from './errors.ts';

export const isWindows = (): boolean => process.platform === 'win32';

/** `what` is a plural that starts a sentence. */
export const needsWsl = (what: string): string =>
  `${what} need Linux or macOS. On Windows, run scalelab inside WSL2 (wsl --install). ` +
  'Labs 01 to 04, sim, explain -f and grade work without it.';

export function refuseOnWindows(what: string): void {
  if (isWindows()) throw new EnvironmentError(needsWsl(what));
}
