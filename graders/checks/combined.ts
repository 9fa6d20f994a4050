import { type Cause, inconclusive, passed } from '../verdict.ts';
import type { CheckFactory } from './check.ts';

/** Passes when every part does at once. Until then, the first part that does not speaks for it. */
export function allOf(parts: CheckFactory[]): CheckFactory {
  const factory: CheckFactory = (context) => {
    const checks = parts.map((part) => part(context));
    return {
      kinds: [...new Set(checks.flatMap(({ kinds }) => kinds))],
      expected: checks.map(({ expected }) => expected).join('; '),
      observe(entry) {
        for (const check of checks) check.observe?.(entry);
      },
      judge() {
        const findings = checks.map((check) => check.judge());
        const cause = findings.find((finding): finding is Cause => finding.status !== 'passed');
        return cause ?? passed(findings.map(({ seen }) => seen).join('; '));
      },
    };
  };
  return Object.assign(factory, { modules: parts.flatMap(({ modules = [] }) => modules) });
}

/** Stands for an author's grader. Reading a lab runs no code, so the grader comes later, with the context. */
export function moduleCheck(file: string): CheckFactory {
  const next = "name the lab's folder with --lab, if you trust its code";
  const notLoaded = inconclusive('module-not-loaded', `${file} is code, and has not been loaded`, next);
  const factory: CheckFactory = (context) =>
    context.modules?.get(file)?.(context) ?? { kinds: [], expected: `what ${file} asks for`, judge: () => notLoaded };
  return Object.assign(factory, { modules: [file] });
}
