/** A whole or decimal number from the command line, within a stated range. */
export function numberOption(name: string, text: string | undefined, least: number, most: number): number {
  const value = Number(text);
  if (value >= least && value <= most) return value;
  throw new Error(`--${name} must be a number from ${least} to ${most}, not "${text ?? ''}".`);
}

export const withDefault = (value: string): { type: 'string'; default: string } => ({ type: 'string', default: value });
