import type { ASTNode, Environment } from '@marcbachmann/cel-js';
import { newEnvironment } from './environment.ts';
import { childrenOf, type Path, pathsIn, withoutIndexedHas } from './syntax.ts';

export type Variables = Record<string, unknown>;

/** `list.all(…)`, `list.exists(…)` or `list.filter(…)`, where the answer for one member depends on nothing else. */
export interface Sweep {
  /** The variable that stands for it. */
  name: string;
  list: string;
  macro: string;
  source: string;
  accepts(member: unknown): boolean;
}

export interface Expression {
  source: string;
  /** Every path that it reads, from declared variables only. */
  paths: Path[];
  sweeps: Sweep[];
  /** Throws if it has no answer. The variables must include those of the sweeps. */
  evaluate(variables: Variables): boolean;
}

export function problemOf(error: unknown): string {
  const { summary, message } = error as Error & { summary?: string };
  return (summary ?? message).replace(/^./, (first) => first.toLowerCase());
}

/** Compiles the expressions of one check, which share their variables. */
export class Compiler {
  readonly #types: Map<string, 'map' | 'list'>;
  readonly #environment: Environment;
  #sweeps = 0;

  constructor(types: Map<string, 'map' | 'list'>) {
    this.#types = types;
    this.#environment = newEnvironment();
    for (const [name, type] of types) this.#environment.registerVariable(name, type);
  }

  /** Throws an error that says what is wrong with the source. */
  compile(written: string): Expression {
    const isParsed = this.#environment.check(written).error?.name !== 'ParseError';
    const source = isParsed ? withoutIndexedHas(written, this.#environment.parse(written).ast) : written;
    const { type, error } = this.#environment.check(source);
    if (error) {
      const known = error.code === 'unknown_variable' ? `. Use ${[...this.#types.keys()].join(' or ')}` : '';
      throw new Error(`bad CEL at character ${(error.range?.start ?? 0) + 1}: ${problemOf(error)}${known}`);
    }
    if (type !== 'bool' && type !== 'dyn')
      throw new Error(`this gives ${type}, not true or false. Compare it with something`);
    const { ast } = this.#environment.parse(source);
    const paths = this.#pathsIn(ast);
    if (paths.length === 0) throw new Error(`this reads no object. Use ${[...this.#types.keys()].join(' or ')}`);
    const found = this.#sweepsIn(ast);
    const environment = found.length > 0 ? this.#environment.clone() : this.#environment;
    let rest = source;
    for (const { sweep, node } of found.toReversed()) {
      environment.registerVariable(sweep.name, sweep.macro === 'filter' ? 'list' : 'bool');
      rest = rest.slice(0, node.start) + sweep.name + rest.slice(node.end);
    }
    const program = environment.parse(rest);
    const evaluate = (variables: Variables): boolean => {
      const result: unknown = program(variables);
      if (typeof result !== 'boolean') throw new Error('it gives neither true nor false');
      return result;
    };
    return { source: written.replace(/\s+/g, ' '), paths, sweeps: found.map(({ sweep }) => sweep), evaluate };
  }

  #pathsIn(node: ASTNode): Path[] {
    return pathsIn(node).filter(([variable]) => this.#types.has(variable));
  }

  /** These are kept up to date member by member, so that one change does not cost a pass over a long list. */
  #sweepsIn(node: ASTNode): { sweep: Sweep; node: ASTNode }[] {
    if (node.op !== 'rcall') return childrenOf(node).flatMap((child) => this.#sweepsIn(child));
    const [macro, receiver, parameters] = node.args;
    if (receiver.op !== 'id') return this.#sweepsIn(receiver);
    const list = receiver.args;
    const source = node.input.slice(node.start, node.end);
    const isSweep = ['all', 'exists', 'filter'].includes(macro) && this.#types.get(list) === 'list';
    const isAlone = parameters.every((parameter) => this.#pathsIn(parameter).length === 0);
    if (!isSweep || !isAlone || /^old[A-Z]/.test(list) || !this.#environment.check(source).valid) return [];
    const program = this.#environment.parse(source);
    const accepts = (member: unknown): boolean => {
      const result = program({ [list]: [member] });
      return macro === 'filter' ? result.length > 0 : result;
    };
    this.#sweeps += 1;
    return [{ node, sweep: { name: `sweep_${this.#sweeps}`, list, macro, source, accepts } }];
  }
}
