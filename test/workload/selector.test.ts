import fc from 'fast-check';
import { expect, test } from 'vitest';
import { selects } from '../../graders/recording/objects.ts';
import { parseSelector } from '../../workload/metrics/selector.ts';

const [key, value] = [fc.constantFrom('app', 'a.b/c'), fc.constantFrom('x', 'y', 'z-1')];
const term = fc
  .tuple(key, value, value)
  .chain(([key, one, two]) =>
    fc.constantFrom(
      [`${key}=${one}`, { key, operator: 'In', values: [one] }],
      [`${key} == ${one}`, { key, operator: 'In', values: [one] }],
      [`${key}!=${one}`, { key, operator: 'NotIn', values: [one] }],
      [`${key} in (${one}, ${two})`, { key, operator: 'In', values: [one, two] }],
      [`${key} notin (${one},${two})`, { key, operator: 'NotIn', values: [one, two] }],
      [key, { key, operator: 'Exists' }],
      [`!${key}`, { key, operator: 'DoesNotExist' }],
    ),
  );

test('a selector means the same as a query and as an object', () => {
  const property = fc.property(fc.array(term, { maxLength: 3 }), fc.dictionary(key, value), (terms, labels) => {
    const test = parseSelector(terms.map(([text]) => text).join(','));
    expect(test(labels)).toBe(selects({ matchExpressions: terms.map(([, object]) => object) }, labels));
  });
  fc.assert(property, { seed: 1 });
});

test.each(['=x', 'a in x', 'a in (x', '!a=x', 'a,,b'])('%s is refused', (text) => {
  expect(parseSelector(text)).toBeUndefined();
});
