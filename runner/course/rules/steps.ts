import { questionSchemas } from '../../../graders/questions/catalog.ts';
import { type Problem, suggest } from '../problem.ts';
import type { Source } from '../read/source.ts';
import type { Spot } from '../read/spot.ts';

const idOf = (step: Spot): string => step.at('id').text ?? '';
const isTask = (step: Spot): boolean => step.at('check').isGiven;
const isShuffled = (step: Spot): boolean => step.at('shuffle').value === true;
const answersOf = (owner: Spot): Spot[] => [...owner.at('wrong').items, ...owner.at('right').items];

/** Ids, and the steps that `after` and `from` name. */
export function* stepOrder({ steps, top }: Source): Iterable<Problem> {
  const earlier = new Map<string, Spot>();
  const shuffledWith = new Set<string>();
  for (const step of steps) {
    const id = idOf(step);
    const twin = id && earlier.get(id);
    if (twin) yield step.at('id').problem(`another step is called ${id}, on line ${twin.origin.line}`, 'rename one');
    if (!isShuffled(step)) shuffledWith.clear();
    const starts = answersOf(step).map((answer) => answer.at('from'));
    for (const spot of [...step.at('after').items, ...starts.filter(({ text }) => text !== id)]) {
      if (spot.text === undefined) continue;
      if (!earlier.has(spot.text)) yield unknownStep(spot, 'earlier step', [...earlier.keys()]);
      if (shuffledWith.has(spot.text)) {
        const message = `${spot.text} is shuffled with this step, so it may come later`;
        yield spot.problem(message, 'take shuffle off one of the two');
      }
    }
    earlier.set(id, step);
    if (isShuffled(step)) shuffledWith.add(id);
  }
  for (const spot of top.at('right').items.map((answer) => answer.at('from'))) {
    if (spot.text !== undefined && !earlier.has(spot.text)) yield unknownStep(spot, 'step', [...earlier.keys()]);
  }
}

function unknownStep(spot: Spot, what: string, ids: string[]): Problem {
  const otherwise = ids.length > 0 ? `name one of ${ids.slice(-20).join(', ')}` : 'remove it, or reorder the steps';
  return spot.problem(`no ${what} is called ${spot.text}`, suggest(spot.text ?? '', ids, otherwise));
}

/** A step is done to a cluster or answered, and so are its right and wrong answers. */
export function* stepKinds({ steps, top }: Source): Iterable<Problem> {
  const byId = new Map(steps.map((step) => [idOf(step), step]));
  const kindsOf = (step: Spot): string[] =>
    ['check', ...Object.keys(questionSchemas)].filter((key) => step.at(key).isGiven);
  for (const owner of [...steps, top]) {
    const [kind, second] = kindsOf(owner);
    if (second) yield owner.at(second).problem(`this step has both ${kind} and ${second}`, 'make it two steps');
    for (const answer of answersOf(owner)) {
      const [start] = kindsOf(byId.get(answer.at('from').text ?? '') ?? owner);
      const [given, both] = ['run', 'answer'].filter((key) => answer.at(key).isGiven);
      const wanted = start === undefined ? (given ?? 'run') : start === 'check' ? 'run' : 'answer';
      const advice = wanted === 'run' ? 'give its commands as run' : 'give what the learner types as answer';
      if (!given) yield answer.problem('this answer does nothing', advice);
      else if (both) yield answer.problem('this answer has both run and answer', `keep only ${wanted}`);
      else if (given !== wanted) yield answer.at(given).problem(`${given} does not fit a step with ${start}`, advice);
    }
  }
}

/** `test` can prove a step only if something makes it pass. */
export function* solutions({ steps }: Source): Iterable<Problem> {
  const acts = (step: Spot): boolean => step.at('setup').isGiven || (isTask(step) && step.at('solution').isGiven);
  const firstActing = steps.findIndex(acts);
  const firstTask = steps.find(isTask);
  for (const step of firstActing < 0 ? steps : steps.slice(0, firstActing)) {
    const asksForWork = firstActing < 0 || step.at('edit').isGiven || answersOf(step).length > 0;
    // The first check may be true of any new cluster.
    if (!isTask(step) || (step === firstTask && !asksForWork)) continue;
    const message = `the step ${idOf(step)} has no solution, and there is no earlier one for it to observe`;
    yield step.problem(message, 'add the commands that pass it, as solution');
  }
  for (const step of steps) {
    const isAsked = Object.keys(questionSchemas).some((key) => step.at(key).isGiven);
    if (!step.at('solution').isGiven || isTask(step) || isAsked) continue;
    yield step.problem(`the step ${idOf(step)} has a solution and no check, so anything passes it`, 'add a check');
  }
}
