const decimalExponents: Record<string, number> = { n: -9, u: -6, m: -3, '': 0, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
const binaryPrefixes = 'KMGTPE';
const syntax = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|[eE]([+-]?\d{1,2})|([numkMGTPE]?))$/;

/** A Kubernetes quantity in thousandths, rounded away from zero as the API machinery does. Undefined if malformed. */
export const exactMilli = (quantity: string): bigint | undefined => scaled(quantity, 3);

/** The same in billionths, the finest that a quantity holds. */
export const exactNano = (quantity: string): bigint | undefined => scaled(quantity, 9);

function scaled(quantity: string, places: number): bigint | undefined {
  const [, sign, whole = '', fraction = '', binary, exponent, suffix = ''] = syntax.exec(quantity) ?? [];
  if (whole + fraction === '') return undefined;
  const digits = BigInt(whole + fraction) * 1024n ** BigInt(binary ? binaryPrefixes.indexOf(binary) + 1 : 0);
  const power = places - fraction.length + Number(exponent ?? decimalExponents[suffix]);
  const scale = 10n ** BigInt(Math.abs(power));
  const size = power >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  return sign === '-' ? -size : size;
}

/** Thousandths as a number: millicores, for CPU. NaN if malformed. */
export function milli(quantity: string): number {
  return Number(exactMilli(quantity));
}
