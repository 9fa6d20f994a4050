import { Autoscaler, type Scrape, syncSeconds } from './autoscaler.ts';
import { flatOut, openingPods, runSeconds, trafficAt } from './scenario.ts';
import type { SimResults, SimSettings } from './settings.ts';

/** One second of a run. */
export interface Moment {
  t: number;
  traffic: number;
  /** Requests that the Ready pods could have served. */
  capacity: number;
  served: number;
  dropped: number;
  backlog: number;
  ready: number;
  starting: number;
  /** A Ready pod's use, as a percentage of its request. */
  cpu: number;
}

export interface Simulation {
  results: SimResults;
  series: Moment[];
}

function resultsOf(series: Moment[]): SimResults {
  let [dropped, podSeconds, peakBacklog] = [0, 0, 0];
  for (const moment of series) {
    dropped += moment.dropped;
    podSeconds += moment.ready + moment.starting;
    peakBacklog = Math.max(peakBacklog, moment.backlog);
  }
  // Rounded here, so that a budget is held against the figure that is shown.
  const meanPods = Math.round((10 * podSeconds) / series.length) / 10;
  return { dropped, meanPods, finalBacklog: series.at(-1)?.backlog ?? 0, peakBacklog };
}

/** Plays the scenario second by second. Ready pods share the work evenly, and what they cannot serve waits in one backlog. */
export function simulate(settings: SimSettings): Simulation {
  const pod = flatOut(settings);
  const autoscaler = new Autoscaler(settings, openingPods(settings));
  const series: Moment[] = [];
  let scrape: Scrape | undefined;
  let backlog = 0;
  let cpuSum = 0;
  for (let t = 0; t < runSeconds; t++) {
    if (t > 0 && t % syncSeconds === 0) {
      // The controller reads the scrape before this one: metrics are always a little old.
      if (scrape) autoscaler.sync(t, scrape);
      scrape = { t, cpu: cpuSum / syncSeconds, backlog };
      cpuSum = 0;
    }
    const ready = autoscaler.readyAt(t);
    const traffic = trafficAt(t, settings);
    const capacity = Math.floor(ready * pod.rate);
    const served = Math.min(backlog + traffic, capacity);
    const dropped = Math.max(0, backlog + traffic - served - settings.backlogLimit);
    const cpu = (pod.cpu * served) / capacity;
    backlog += traffic - served - dropped;
    cpuSum += cpu;
    series.push({ t, traffic, capacity, served, dropped, backlog, ready, starting: autoscaler.replicas - ready, cpu });
  }
  return { results: resultsOf(series), series };
}
