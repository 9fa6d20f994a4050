import { hintsFor, keepsSolution, openCase } from '../attempt/hints.ts';
import type { AttemptView, StepState } from '../attempt/state.ts';

/** What a learner without the screen can ask for. Each method gives the text to print. */
export class PlainHelp {
  readonly #view: AttemptView;
  readonly #given = new Set<string>();

  constructor(view: AttemptView) {
    this.#view = view;
  }

  nextHint(state: StepState): string | undefined {
    const hint = hintsFor(state).find((text) => this.#isFirst(state, text));
    return hint && `Hint: ${hint}`;
  }

  hint(state: StepState): string {
    const offer = keepsSolution(this.#view.lab, state.step) ? ' To see the solution, type: solution' : '';
    return this.nextHint(state) ?? `There are no more hints for now.${offer}`;
  }

  solution(state: StepState): string {
    const hint = keepsSolution(this.#view.lab, state.step) && this.nextHint(state);
    if (hint) return `The hints come first. ${hint}`;
    return state.step.solution ? `Solution: ${state.step.solution}` : 'This step only observes, and has no solution.';
  }

  why(state: StepState): string {
    if (openCase(this.#view.state.steps) && this.#isFirst(state, 'why')) {
      return 'That may give the diagnosis away. To see it all the same, type why again.';
    }
    const { headline = 'There is no HPA to explain.', sections = [] } = this.#view.explain() ?? {};
    return [headline, ...sections.flatMap(({ title, lines }) => ['', title, ...lines])].join('\n');
  }

  #isFirst({ step }: StepState, text: string): boolean {
    const key = `${step.id} ${text}`;
    return !this.#given.has(key) && Boolean(this.#given.add(key));
  }
}
