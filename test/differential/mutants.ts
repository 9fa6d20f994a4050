import { readFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { packagePath } from '../../runner/support/paths.ts';

/** Plausible mistakes, each as a file of the model, a piece of its source and what replaces that. */
export const mutants = {
  'tolerance as a distance from 1': ['question.ts', 'ratio <= high', 'ratio - 1 <= Number((high - 1).toFixed(6))'],
  'tolerance without its lower end': ['question.ts', 'low <= ratio', 'low < ratio'],
  'utilization rounded to nearest': ['per-pod.ts', 'Math.trunc(', 'Math.round('],
  'ratio times the spec': ['per-pod.ts', 'ratio * count(', 'ratio * scale.replicas + 0 * count('],
  'missing pods always at 100%': ['per-pod.ts', 'Math.max(100, value)', '100'],
  'unready pods filled in downwards': ['per-pod.ts', "'unready' && ratio > 1", "'unready'"],
  'no guard on direction': ['per-pod.ts', 'isContrary = working.refill &&', 'isContrary = false &&'],
  'no guard on a flip': ['per-pod.ts', '(reading.ratio - 1) < 0', '(reading.ratio - 1) < -1e9'],
  'pod-level requests ignored': ['per-pod.ts', 'pod.podRequests && container', 'false && container'],
  'leftover samples dropped': ['sort-pods.ts', 'situation.leftovers ?? []', '[]'],
  'readiness for memory too': ['sort-pods.ts', "metric.name === 'cpu'", 'true'],
  'Unknown taken for False': ['sort-pods.ts', "=== 'False'", "!== 'True'"],
  'a sample on the edge refused': ['sort-pods.ts', 'sample.time < ready', 'sample.time <= ready'],
  'the readiness delay inclusive': ['sort-pods.ts', 'ready.since < startTime', 'ready.since <= startTime'],
  'an average over the spec': ['whole.ts', 'scale.statusReplicas', 'scale.replicas'],
  'a value times all pods': ['whole.ts', 'ratio * reading.pods', 'ratio * pods.length'],
  'sidecars left out': ['pods.ts', '.filter(isSidecar)', '.filter(() => false)'],
  'a default of 2 pods': ['spec.ts', 'value: 4', 'value: 2'],
  'a broken metric allows descent': ['decide.ts', 'broken && proposal < from', 'false'],
  'history not seeded': ['decide.ts', 'history: needsSeed', 'history: false'],
  'the limited count remembered': ['decide.ts', 'replicas: proposal }', 'replicas: limits.replicas }'],
  'all old marks dropped': [
    'history.ts',
    'marks.with(stale, mark)',
    '[...marks.filter((m) => mark.time - m.time <= seconds), mark]',
  ],
  'an old spike capped at the count': ['stabilize.ts', 'replicas = behavior ?', 'replicas = true ?'],
  'windows a second too long': ['stabilize.ts', 'age = now - mark.time', 'age = now - mark.time - (mark.time < now)'],
  'no window upwards': ['stabilize.ts', 'age < upWindow', 'false'],
  'periods a second too long': ['limits.ts', 'mark.time < seconds', 'mark.time < seconds + 1'],
  'removed pods not counted': ['limits.ts', ' + podsSince(removed, now, periodSeconds)', ''],
  'Min taken for Max': ['limits.ts', "(select === 'Max')", 'true'],
  'percentages rounded up both ways': ['limits.ts', 'Math.trunc(exact)', 'Math.ceil(exact)'],
  'the rate blamed at the bound': ['limits.ts', 'allows < max', 'allows <= max'],
};

/** The model, built with one mistake. */
export async function mutate([file, before, after]: string[]) {
  let isApplied = false;
  const load = async ({ path }) => {
    const source = await readFile(path, 'utf8');
    const isTarget = path.endsWith(`/${file}`) && source.includes(before);
    isApplied ||= isTarget;
    return { contents: isTarget ? source.replace(before, after) : source, loader: 'ts' };
  };
  const { outputFiles } = await build({
    entryPoints: [packagePath('graders/model/index.ts')],
    bundle: true,
    write: false,
    logLevel: 'error',
    globalName: 'model',
    plugins: [{ name: 'mutate', setup: (esbuild) => esbuild.onLoad({ filter: /\.ts$/ }, load) }],
  });
  if (!isApplied) throw new Error(`${file} no longer contains "${before}". Update the mutant.`);
  return new Function(`${outputFiles[0].text}; return model;`)();
}
