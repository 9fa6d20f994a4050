import { plural } from '../../graders/wording.ts';
import type { Story } from './story.ts';

const clock = (seconds: number): string => `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
/** Cluster text must not turn into Markdown. */
const literal = (text: string): string => text.replace(/[\\`*_[\]<>&~|]/g, '\\$&').replaceAll('\n', ' ');

/** What the learner's own run on a cluster showed, as Markdown. */
export function debriefOf({ lab, steps, histories, seconds, peak }: Story): string {
  const allowed = lab.minutes * 60;
  const pace = seconds <= allowed ? `inside the ${lab.minutes} allowed` : `${clock(seconds - allowed)} over the clock`;
  const lines = ['## Your run', '', `It took ${clock(seconds)}${lab.timed ? `, ${pace}` : ''}.`];
  if (peak.replicas > 0)
    lines.push(`The count peaked at ${plural(peak.replicas, 'pod')}, and CPU at ${peak.cpu}% of the request.`);
  lines.push('');
  // One mistake can fail several steps, and is told at the first.
  const told = new Set<string>();
  for (const { step, verdict } of steps.filter((state) => !state.step.question)) {
    const mistakes = [...(histories.get(step.id)?.mistakes.values() ?? [])].filter((seen) => !told.has(seen)).slice(-2);
    for (const seen of mistakes) told.add(seen);
    lines.push(`- **${literal(step.title)}**: ${literal(verdict.seen)}.`);
    lines.push(...mistakes.map((seen) => `  - Before that, ${literal(seen)}.`));
  }
  return lines.join('\n');
}
