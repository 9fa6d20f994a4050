import { plural } from '../../wording.ts';
import type { Variables } from './cel/expression.ts';
import { type Path, spell } from './cel/syntax.ts';

const longest = 120;

/** The start of a long list says nothing, so that is only counted. */
function show(value: unknown): string {
  const text = JSON.stringify(value, (_, part: unknown) => (typeof part === 'bigint' ? Number(part) : part));
  if (text.length <= longest) return text;
  return Array.isArray(value) ? `a list of ${value.length}` : `${text.slice(0, longest)}…`;
}

/** A whole object is read by `ready`, `rolledOut` and their like, which look at its status. */
function summary(object: object): string {
  const { conditions = [], ...status } = (object as { status?: Record<string, unknown> }).status ?? {};
  const counts = Object.entries(status).filter(([key]) => /replicas$|^phase$/i.test(key));
  const states = [conditions].flat().map((one) => [Object(one).type, Object(one).status]);
  const facts = [...counts, ...states].map(([key, value]) => `${key}=${value}`);
  return facts.length > 0 ? `has ${facts.join(' ')}` : 'has no status';
}

/** What an expression found at a path, as a clause. */
export function reading(path: Path, variables: Variables): string {
  const value = path.reduce<unknown>((parent, key) => Object(parent)[key], variables);
  if (value === undefined || typeof value === 'function') return `${spell(path)} is not set`;
  if (path.length > 1) return `${spell(path)} is ${show(value)}`;
  return `${path[0]} ${Array.isArray(value) ? `has ${plural(value.length, 'object')}` : summary(Object(value))}`;
}
