import { isDone } from '../../../graders/verdict.ts';
import { outcomeOf } from '../../attempt/outcome.ts';
import type { StepState } from '../../attempt/state.ts';
import { htmlPage } from '../../html/page.ts';
import { outcomeLine } from '../../plain/outcome-line.ts';
import { printable } from '../../support/printable.ts';
import { type LabSource, regrade } from '../regrade.ts';
import { history } from './charts.ts';
import { type Moment, Timeline } from './timeline.ts';
import { clock, colours, text } from './wording.ts';

const style = `
h2 { margin: 1rem 0 .5rem; font-size: 1.2rem }
h3 { margin: .75rem 0 .25rem; font-size: 1rem }
p { margin: .25rem 0 }
ol, ul { margin: 0; padding: 0; list-style: none }
time, small, .facts { color: var(--soft); font-variant-numeric: tabular-nums }
.note { margin: .5rem 0; padding: .5rem .75rem; border-left: 4px solid var(--orange); background: var(--card) }
.columns { display: grid; gap: 0 2.5rem; grid-template-columns: minmax(0, 1fr) }
@media (min-width: 60rem) { .columns:has(> :nth-child(2)) { grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) } }
.steps > li { padding: .5rem 0; border-top: 1px solid var(--rule); font-size: .9rem }
.steps h3 { display: flex; gap: 1rem; justify-content: space-between; margin: 0 }
.status { flex: none; font-size: .9rem }
.number { padding: 0 .4rem; border-radius: .6rem; color: var(--page); font-size: .75rem; font-weight: 600 }
.events { font-size: .9rem }
.events time { margin-right: .5rem }
`;

function stepItem({ step, verdict, answer }: StepState, moments: Moment[]): string {
  const evidence = moments.flatMap(({ t, line, stepId, verdict: then }, index) => {
    if (stepId !== step.id) return [];
    const number = `<span class="number" style="background:var(--${colours[then.status]})">${index + 1}</span>`;
    const status = then.status === 'passed' ? '' : `<b>${then.status}:</b> `;
    return `<p>${number} <time>${clock(t)}</time> ${status}${text(then.seen)} <small>(line&nbsp;${line})</small>`;
  });
  const isListed = verdict.status === 'passed' && evidence.length > 0;
  const facts = {
    Answer: answer,
    Expected: isDone(verdict) ? undefined : verdict.expected,
    Seen: isListed ? undefined : verdict.seen,
    Next: isDone(verdict) ? undefined : verdict.next,
  };
  const lines = Object.entries(facts).flatMap(([label, fact]) => (fact ? `<p><b>${label}:</b> ${text(fact)}` : []));
  const status = `<span class="status" style="color:var(--${colours[verdict.status]})">${verdict.status}</span>`;
  return `<li><h3>${text(step.title)} ${status}</h3>${[...evidence, ...lines].join('')}`;
}

/** Grades a recording, and draws it as one page with no script. */
export async function reportOn(path: string, labFor: LabSource): Promise<{ html: string; notes: string[] }> {
  const timeline = new Timeline();
  const { header, story, notes } = await regrade(path, labFor, (...seen) => timeline.see(...seen));
  const { lab, steps } = story;
  const moments = [...timeline.moments.values()];
  const started = `${header.startedAt.slice(0, 16).replace('T', ' ')} UTC`;
  const charts = history(timeline);
  const body = `<p><b>${text(outcomeLine(outcomeOf(lab, header.backend, steps)))}</b>
<p class="facts">${text(`${lab.id}, recorded from ${started} for ${clock(story.grading.world.now)}.`)}
${charts && 'The numbers mark on the charts when each verdict was reached.'}
${notes.map((note) => `<p class="note">${text(note)}`).join('')}
<div class="columns">
<section><h2>Verdicts</h2><ol class="steps">${steps.map((state) => stepItem(state, moments)).join('\n')}</ol></section>
${charts && `<div>${charts}</div>`}
</div>`;
  return { html: htmlPage({ title: printable(lab.title), body, style }), notes };
}
