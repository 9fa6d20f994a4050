import type { Explanation } from '../../graders/explain/index.ts';
import type { Verdict } from '../../graders/verdict.ts';
import type { Vitals } from '../../graders/vitals.ts';
import type { AttemptState, AttemptView, RunOptions } from '../../runner/attempt/state.ts';
import type { Lab } from '../../runner/course/lab.ts';
import { labOf, stepOf } from './labs.ts';

export const passed: Verdict = { status: 'passed', reason: 'passed', seen: 'all is well', moving: false };
export const unmet = (status: 'pending' | 'failed' | 'inconclusive', seen = 'one pod'): Verdict => ({
  status,
  reason: 'any',
  expected: 'more pods',
  seen,
  next: 'send load',
  moving: false,
});

const ids = ['cluster', 'metrics', 'app', 'hpa', 'load', 'scaled-up', 'bounded', 'scaled-down', 'clean-up'];
export const nineSteps = labOf('05-nine', {
  steps: ids.map((id, index) =>
    stepOf(id, {
      lesson: Array.from({ length: 30 }, (_, line) => `- ${id} line ${line + 1}.`).join('\n'),
      solution: index === 5 ? undefined : `solve ${id}`,
      look: [`look at ${id}`, `watch ${id}`],
      retry: `retry ${id}`,
      edit: 'hpa.yaml',
    }),
  ),
});

/** A minute at rest, then a minute under load. */
export const spike: Vitals[] = Array.from({ length: 120 }, (_, second) => ({
  t: second * 1000,
  cpu: second < 60 ? 2 : 240 - second,
  cpuTarget: 50,
  desired: second < 70 ? 1 : 4,
  ready: second < 85 ? 1 : second < 100 ? 2 : 3,
  max: 4,
  load: second < 60 ? 0 : 40,
}));

/** An attempt whose state and commands the test drives. */
export class FakeAttempt implements AttemptView {
  state: AttemptState;
  workDir = '/';
  runs: (RunOptions & { command: string; exit(code: number): void })[] = [];
  fail!: (error: Error) => void;
  broken = new Promise<never>((_, reject) => {
    this.fail = reject;
  });
  #listeners = new Set<() => void>();
  lab: Lab;

  constructor(lab = nineSteps, state: Partial<AttemptState> = {}) {
    this.lab = lab;
    const steps = lab.steps.map((step) => ({ step, verdict: unmet('pending') }));
    this.state = { backend: 'embedded', namespace: 'hello', steps, finished: false, vitals: [], totalXp: 0, ...state };
  }

  update(change: Partial<AttemptState>) {
    this.state = { ...this.state, ...change };
    for (const listener of this.#listeners) listener();
    return this;
  }

  /** Gives verdicts to the first steps. */
  grade(...verdicts: Verdict[]) {
    const steps = this.state.steps.map(({ step, verdict }, index) => ({ step, verdict: verdicts[index] ?? verdict }));
    return this.update({ steps, finished: steps.every(({ verdict }) => verdict.status === 'passed') });
  }

  subscribe(listener: () => void) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  run(command: string, options: RunOptions) {
    return new Promise<number>((exit) => {
      this.runs.push({ ...options, command, exit });
      options.signal?.addEventListener('abort', () => exit(143));
    });
  }

  answer(id: string, answer: string) {
    const steps = this.state.steps.map((state) => {
      const { step, verdict } = state;
      if (step.id !== id || !step.question) return state;
      const judged = { ...step.question.judge(answer), expected: step.question.expected };
      return { step, answer, verdict: verdict.status === 'passed' ? verdict : judged };
    });
    this.update({ steps, finished: steps.every(({ verdict }) => verdict.status === 'passed') });
  }

  explain = (): Explanation | undefined => undefined;
  env = () => ({ KUBECONFIG: 'the-lab' });
  close = async () => {};
}
