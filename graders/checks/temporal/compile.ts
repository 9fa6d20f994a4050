import type { CheckFactory } from '../check.ts';
import { Compiler } from './cel/expression.ts';
import { type Complain, checkForm, placed } from './form.ts';
import { IntervalCheck } from './interval-check.ts';
import type { Reference } from './reference.ts';
import { oldName, type Requirement, type Rule, type Stage } from './rule.ts';
import type { Written, WrittenRequirements, WrittenStage } from './schema.ts';
import { StateCheck } from './state-check.ts';

const reasons = { when: 'not-started', always: 'broken', never: 'broken', eventually: 'not-met' };

function subjectsOf(of: NonNullable<Written['of']>): Map<string, Reference> {
  return new Map(
    typeof of.text === 'string' ? [['self', of as Reference]] : Object.entries(of as Record<string, Reference>),
  );
}

function expectation({ subjects, when, guards, stages }: Omit<Rule, 'expected'>): string {
  const list = (requirements: Requirement[]): string => requirements.map(({ expected }) => expected).join(' and ');
  const stageText = ({ goal, within, hold }: Stage): string =>
    [list(goal), hold > 0 && `for ${hold} s`, within > 0 && `within ${within} s`].filter(Boolean).join(' ');
  const names = [...subjects].map(([name, { text }]) => (name === 'self' ? text : `${text} as ${name}`));
  const parts = [
    when && `once ${list(when)}`,
    guards[0] && `throughout, ${list(guards)}`,
    stages.map(stageText).join(', then '),
  ];
  return `for ${names.join(', ')}: ${parts.filter(Boolean).join(', ')}`;
}

/** Turns a check that is written in CEL into a factory, and complains of every problem at its own path. */
export function temporalCheck(written: Written, complain: Complain): CheckFactory | undefined {
  checkForm(written, complain);
  if (!written.of) return undefined;
  const subjects = subjectsOf(written.of);
  const types = new Map<string, 'map' | 'list'>();
  for (const [name, { isList }] of subjects) {
    for (const variable of written.when ? [name, oldName(name)] : [name]) types.set(variable, isList ? 'list' : 'map');
  }
  const attempt = <T>(path: PropertyKey[], work: () => T): T[] => {
    try {
      return [work()];
    } catch (error) {
      complain(path, (error as Error).message);
      return [];
    }
  };
  const [compiler] = attempt(['of'], () => new Compiler(types));
  if (!compiler) return undefined;
  const look = `look with kubectl get ${[...subjects.values()][0]?.text.replace(/ for \S+/, '')} -o yaml`;
  const compile = (
    key: keyof typeof reasons,
    source?: WrittenRequirements,
    parent: PropertyKey[] = [],
  ): Requirement[] =>
    placed(source, [...parent, key]).flatMap(([one, path]) => {
      const { that, ...own } = typeof one === 'string' ? { that: one } : one;
      const isGuard = key === 'always' || key === 'never';
      const usualNext = key === 'when' ? 'start what the step asks for' : `${look}, put it right and try again`;
      return attempt(typeof one === 'string' ? path : [...path, 'that'], () => {
        const expression = compiler.compile(that);
        return {
          expression,
          wanted: key !== 'never',
          reason: (key === 'when' ? undefined : written.reason) ?? reasons[key],
          expected: key === 'never' ? `never ${expression.source}` : expression.source,
          next: written.next ?? usualNext,
          fails: isGuard && written.when !== undefined,
          ...own,
        };
      });
    });
  const stage = ({ eventually, within = 0, for: hold = 0 }: WrittenStage, path: PropertyKey[]): Stage => ({
    goal: compile('eventually', eventually, path),
    within,
    hold,
  });
  const parts: Omit<Rule, 'expected'> = {
    subjects,
    when: written.when === undefined ? undefined : compile('when', written.when),
    guards: [...compile('always', written.always), ...compile('never', written.never)],
    stages: [stage(written, []), ...placed(written.then, ['then']).map(([later, path]) => stage(later, path))],
    patience: written.patience,
    passed: written.passed,
  };
  const rule = { ...parts, expected: written.expected ?? expectation(parts) };
  return ({ world }) => (rule.when ? new IntervalCheck(world, rule, rule.when) : new StateCheck(world, rule));
}
