import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exactMilli, milli } from '../../graders/quantity.ts';

test.each([
  ['100m', 100],
  ['0.1', 100],
  ['.5', 500],
  ['2.', 2000],
  ['1n', 1],
  ['-1500u', -2],
  ['1e3', 1e6],
  ['1E', 1e21],
  ['1.5Ki', 1_536_000],
])('%s is %d thousandths', (quantity, expected) => expect(milli(quantity)).toBe(expected));

test.each(['', 'm', '.', '1K', '1ki', '1 m', '1e', '1e3m', '0x10'])('"%s" is no quantity', (text) => {
  expect(milli(text)).toBeNaN();
});

test('every way to write an amount gives the same exact number, rounded up', () => {
  const property = fc.property(fc.bigInt(1n, 10n ** 24n), (amount) => {
    const decimal = `${amount / 1000n}.${String(amount % 1000n).padStart(3, '0')}`;
    for (const text of [`${amount}m`, `${amount}e-3`, decimal, `${amount * 1_000_000n - 1n}n`]) {
      expect(exactMilli(text)).toBe(amount);
    }
    expect(exactMilli(`${amount}Mi`)).toBe(amount * 2n ** 20n * 1000n);
  });
  fc.assert(property, { seed: 5 });
});

test('no text makes it throw', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'019.+-eEmnKi '), maxLength: 8 });
  const property = fc.property(texts, (text) => ['bigint', 'undefined'].includes(typeof exactMilli(text)));
  fc.assert(property, { seed: 5, numRuns: 1000 });
});
