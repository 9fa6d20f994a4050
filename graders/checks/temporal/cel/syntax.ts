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

/**
 * The library refuses `has(a[0].b)`, which Kubernetes accepts, so that becomes `a[0].?b.hasValue()`.
 * The last such call goes first, which keeps the places of the others.
 */
export function withoutIndexedHas(source: string, ast: ASTNode): string {
  const isPlain = (node: ASTNode): boolean => node.op === 'id' || (node.op === '.' && isPlain(node.args[0]));
  const rewrite = (text: string, node: ASTNode): string => {
    const field = node.op === 'call' && node.args[0] === 'has' ? node.args[1][0] : undefined;
    if (field?.op !== '.' || isPlain(field)) return childrenOf(node).reduceRight(rewrite, text);
    const operand = text.slice(text.indexOf('(', node.start) + 1, text.lastIndexOf('.', field.end - 1));
    return `${text.slice(0, node.start)}${operand}.?${field.args[1]}.hasValue()${text.slice(node.end)}`;
  };
  return rewrite(source, ast);
}
