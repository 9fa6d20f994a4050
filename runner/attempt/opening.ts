import type { Lab } from '../course/lab.ts';

/** What a lab opens with, as Markdown. */
export function openingOf({ goal, minutes, timed, needsCluster }: Lab): string {
  const length = timed ? `${minutes} minutes on the clock` : `About ${minutes} minutes`;
  return `**Goal:** ${goal} ${length}, ${needsCluster ? 'on a cluster' : 'with no cluster'}.`;
}
