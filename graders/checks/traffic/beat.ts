import type { Timing } from '../../recording/entries.ts';

const podStartSeconds = 5;

/**
 * The seconds that one round of scaling usually takes: a pass, a pod's start and its first sample. Traffic is timed
 * in these beats, so that it is as hard to follow on a quick cluster as on a slow one.
 */
export const beatOf = ({ sync, metricLag }: Timing): number => Math.ceil(sync + metricLag / 2 + podStartSeconds);
