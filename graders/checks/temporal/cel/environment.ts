import { Environment } from '@marcbachmann/cel-js';
import { exactNano } from '../../../quantity.ts';
import { isTrue, type KubeObject } from '../../../recording/objects.ts';

const one = 10n ** 9n;

class Quantity {
  readonly nano: bigint;

  constructor(nano: bigint) {
    this.nano = nano;
  }
}

function quantity(text: string): Quantity {
  const nano = exactNano(text);
  if (nano === undefined) throw new Error(`"${text}" is not a quantity`);
  return new Quantity(nano);
}

const signOf = (value: bigint): bigint => BigInt(Math.sign(Number(value)));
const isInteger = ({ nano }: Quantity): boolean => nano % one === 0n && BigInt.asIntN(64, nano / one) === nano / one;

function asInteger(value: Quantity): bigint {
  if (!isInteger(value)) throw new Error('the quantity is not an integer');
  return value.nano / one;
}

interface Rollout {
  metadata: { generation?: bigint };
  spec: { replicas?: bigint };
  status?: Record<string, bigint | undefined>;
}

/** The controller has seen the latest spec, and every pod is of that spec and available. */
function rolledOut({ metadata, spec, status = {} }: Rollout): boolean {
  const counts = [status.replicas, status.updatedReplicas, status.availableReplicas];
  return status.observedGeneration === metadata.generation && counts.every((count = 0n) => count === spec.replicas);
}

let shared: Environment | undefined;

/** CEL with the options and the quantity library that Kubernetes gives it, and three questions that every lab asks. */
export function newEnvironment(): Environment {
  shared ??= new Environment({ enableOptionalTypes: true, homogeneousAggregateLiterals: false })
    .registerType('Quantity', Quantity)
    .registerFunction('quantity(string): Quantity', quantity)
    .registerFunction('isQuantity(string): bool', (text: string) => exactNano(text) !== undefined)
    .registerOperator('Quantity == Quantity', (a: Quantity, b: Quantity) => a.nano === b.nano)
    .registerFunction('Quantity.compareTo(Quantity): int', (a: Quantity, b: Quantity) => signOf(a.nano - b.nano))
    .registerFunction('Quantity.isLessThan(Quantity): bool', (a: Quantity, b: Quantity) => a.nano < b.nano)
    .registerFunction('Quantity.isGreaterThan(Quantity): bool', (a: Quantity, b: Quantity) => a.nano > b.nano)
    .registerFunction('Quantity.add(Quantity): Quantity', (a: Quantity, b: Quantity) => new Quantity(a.nano + b.nano))
    .registerFunction('Quantity.sub(Quantity): Quantity', (a: Quantity, b: Quantity) => new Quantity(a.nano - b.nano))
    .registerFunction('Quantity.add(int): Quantity', (a: Quantity, b: bigint) => new Quantity(a.nano + b * one))
    .registerFunction('Quantity.sub(int): Quantity', (a: Quantity, b: bigint) => new Quantity(a.nano - b * one))
    .registerFunction('Quantity.sign(): int', (a: Quantity) => signOf(a.nano))
    .registerFunction('Quantity.isInteger(): bool', isInteger)
    .registerFunction('Quantity.asInteger(): int', asInteger)
    .registerFunction('Quantity.asApproximateFloat(): double', (a: Quantity) => Number(a.nano) / Number(one))
    .registerFunction('ready(map): bool', (object: KubeObject) => isTrue(object, 'Ready'))
    .registerFunction('condition(map, string): bool', isTrue)
    .registerFunction('rolledOut(map): bool', rolledOut);
  return shared.clone();
}

/** JSON as CEL sees it in Kubernetes: whole numbers are ints. */
export function toCel(value: unknown): unknown {
  if (typeof value === 'number') return Number.isInteger(value) ? BigInt(value) : value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(toCel);
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) copy[key] = toCel(copy[key]);
  return copy;
}
