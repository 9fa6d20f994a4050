import type { ASTNode } from '@marcbachmann/cel-js';

/** A variable and the fields that are read from it, such as `self.status.readyReplicas`. */
export type Path = [variable: string, ...fields: (string | number)[]];

const isNode = (value: unknown): value is ASTNode => typeof value === 'object' && value !== null && 'op' in value;

export const childrenOf = (node: ASTNode): ASTNode[] => ([node.args] as unknown[]).flat(3).filter(isNode);

function pathOf(node: ASTNode): Path | undefined {
  if (node.op === 'id') return [node.args];
  if (node.op !== '.' && node.op !== '.?' && node.op !== '[]' && node.op !== '[?]') return undefined;
  const [parent, key] = node.args;
  const path = pathOf(parent);
  if (typeof key === 'string') return path && [...path, key];
  if (key.op !== 'value') return undefined;
  return path && [...path, typeof key.args === 'string' ? key.args : Number(key.args)];
}

/** The longest fixed paths that an expression reads. */
export function pathsIn(node: ASTNode): Path[] {
  const path = pathOf(node);
  return path ? [path] : childrenOf(node).flatMap(pathsIn);
}

export function spell([variable, ...fields]: Path): string {
  const step = (field: string | number): string =>
    /^[A-Za-z_]\w*$/.test(String(field)) ? `.${field}` : `[${JSON.stringify(field)}]`;
  return variable + fields.map(step).join('');
}
