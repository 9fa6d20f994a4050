import type { Lab, Step } from '../course/lab.ts';
import { labProgress, type Progress } from './format.ts';

const finishXp = 40;
const clusterXp = 50;

const firstRank = 'Explorer';
const promotions = [
  { name: 'Apprentice', at: 150 },
  { name: 'Operator', at: 450 },
  { name: 'Tuner', at: 800 },
  { name: 'Troubleshooter', at: 1250 },
  { name: 'Architect', at: 1750 },
];

export interface Rank {
  name: string;
  next?: { name: string; at: number };
}

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** The XP for finishing a lab, on top of its steps'. */
export function bonusXp(lab: Pick<Lab, 'needsCluster'>): number {
  return finishXp + (lab.needsCluster ? clusterXp : 0);
}

function merits(lab: Lab, passedStepIds: Iterable<string>): { steps: Step[]; bonus?: number } {
  const passed = new Set(passedStepIds);
  const steps = lab.steps.filter((step) => passed.has(step.id));
  return steps.length === lab.steps.length ? { steps, bonus: bonusXp(lab) } : { steps };
}

/** Credits the steps that have passed, and the bonus if they are the whole lab. Nothing is credited twice. */
export function award(progress: Progress, lab: Lab, passedStepIds: Iterable<string>): void {
  const { steps, bonus } = merits(lab, passedStepIds);
  for (const step of steps) labProgress(progress, lab.key).earned[step.id] ??= step.xp;
  if (bonus) labProgress(progress, lab.key).bonus ??= bonus;
}

export function xpFor(lab: Lab, passedStepIds: Iterable<string>): number {
  const { steps, bonus = 0 } = merits(lab, passedStepIds);
  return sum(steps.map((step) => step.xp)) + bonus;
}

export function availableXp(lab: { needsCluster: boolean; steps: Pick<Step, 'xp'>[] }): number {
  return sum(lab.steps.map((step) => step.xp)) + bonusXp(lab);
}

export function earnedXp(progress: Progress, labId: string): number {
  const lab = progress.labs[labId];
  return lab ? sum(Object.values(lab.earned)) + (lab.bonus ?? 0) : 0;
}

export function totalXp(progress: Progress): number {
  return sum(Object.keys(progress.labs).map((labId) => earnedXp(progress, labId)));
}

export function rankOf(xp: number): Rank {
  const name = promotions.findLast((rank) => rank.at <= xp)?.name ?? firstRank;
  const next = promotions.find((rank) => rank.at > xp);
  return next ? { name, next } : { name };
}
