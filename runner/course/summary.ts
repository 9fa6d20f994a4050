import { basename } from 'node:path';
import { defaults, needsCluster } from './defaults.ts';
import { keyOf, labFileIn } from './folders.ts';
import type { Lab } from './lab.ts';
import { BrokenLab } from './problem.ts';
import { isMapping, Placeholders } from './read/placeholders.ts';
import { readLabYaml } from './read/yaml.ts';

export interface Summary extends Pick<Lab, 'id' | 'key' | 'dir' | 'title' | 'goal' | 'minutes' | 'needsCluster'> {
  steps: { xp: number }[];
}

/**
 * What `list` and the menu show of a lab, from lab.yaml alone and without the schema, which is slow to load and to
 * apply. Undefined if even that much cannot be made out.
 */
export function summarize(dir: string): Summary | undefined {
  try {
    return summaryOf(dir, readLabYaml(labFileIn(dir)).data);
  } catch (error) {
    if (error instanceof BrokenLab) return undefined;
    throw error;
  }
}

function summaryOf(dir: string, data: unknown): Summary | undefined {
  if (!isMapping(data) || !Array.isArray(data.steps) || !data.steps.every(isMapping)) return undefined;
  const placeholders = new Placeholders(labFileIn(dir), data);
  const title = placeholders.inData(data.title);
  const goal = placeholders.inData(data.goal);
  const minutes = placeholders.inData(data.minutes ?? defaults.minutes);
  const xps = data.steps.map(({ xp }) => placeholders.inData(xp ?? defaults.xp));
  if (typeof title !== 'string' || typeof minutes !== 'number' || !xps.every((xp) => typeof xp === 'number')) {
    return undefined;
  }
  return {
    id: basename(dir),
    key: keyOf(dir),
    dir,
    title: title.trim().replaceAll('\n', ' '),
    goal: typeof goal === 'string' ? goal : '',
    minutes,
    needsCluster: needsCluster(data.steps),
    steps: xps.map((xp) => ({ xp })),
  };
}
