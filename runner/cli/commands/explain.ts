import { type Diagnosis, explainObjects } from '../../../graders/explain/index.ts';
import { hasRun } from '../../../graders/explain/status.ts';
import type { Hpa } from '../../../graders/recording/objects.ts';
import { hpaName } from '../../explain/choose.ts';
import { readFiles } from '../../explain/files.ts';
import { hang, wrap } from '../../markdown/wrap.ts';
import { say, sayJson } from '../../plain/output.ts';
import { type ExitCode, exitCodes, UsageError } from '../../support/errors.ts';
import { printable } from '../../support/printable.ts';

interface Options {
  file?: string[];
  namespace?: string;
  context?: string;
  json?: boolean;
}

function print({ metadata, spec }: Hpa, { headline, sections }: Diagnosis): void {
  // Only a terminal gets wrapped lines, and never in a command that is there to be copied.
  const width = process.stdout.isTTY ? Math.min(process.stdout.columns || 80, 100) : Number.POSITIVE_INFINITY;
  const fit = (line: string): string[] => {
    const text = printable(line).replaceAll('\n', ' ');
    return text.startsWith('$ ') ? [`    ${text.slice(2)}`] : hang('- ', wrap(text, width - 2));
  };
  const { kind, name } = spec.scaleTargetRef;
  const where = metadata.namespace ? ` in ${metadata.namespace}` : '';
  say(`HPA ${metadata.name}${where}: ${kind} ${name}, ${spec.minReplicas ?? 1} to ${spec.maxReplicas} replicas`);
  say(headline);
  for (const { title, lines } of sections) say(['', title, ...lines.flatMap(fit)].join('\n'));
}

function documentOf(hpa: Hpa, { desiredReplicas, basis, headline, sections, decision }: Diagnosis): object {
  return {
    desiredReplicas: basis === 'status' ? null : desiredReplicas,
    reasons: [headline, ...sections.flatMap((section) => section.lines)],
    name: hpa.metadata.name,
    namespace: hpa.metadata.namespace ?? null,
    basis,
    currentReplicas: decision?.from ?? hpa.status?.currentReplicas ?? null,
    hpaDesiredReplicas: hasRun(hpa) ? (hpa.status?.desiredReplicas ?? 0) : null,
    conditions: decision?.conditions ?? {},
    uncountedPods: (decision?.metrics ?? []).flatMap(({ metric, pods }) =>
      pods.filter((pod) => pod.class !== 'ready').map(({ name, reason }) => ({ name, metric: metric.name, reason })),
    ),
    headline,
    sections,
  };
}

export async function explain(argument: string | undefined, options: Options): Promise<ExitCode> {
  const { file, context, namespace, json } = options;
  const wanted = { name: argument === undefined ? undefined : hpaName(argument), namespace };
  // The Kubernetes client is slow to load, and files do not need it.
  const { objects, hpa, asked } = file
    ? await readFiles(file, wanted)
    : await (await import('../../explain/cluster.ts')).readCluster(wanted, context);
  const diagnosis = explainObjects(objects, hpa, asked);
  if (file && diagnosis.basis === 'status' && !hasRun(hpa)) {
    const advice = diagnosis.missing.join('\n').replaceAll('\n$ ', '\n  ');
    throw new UsageError(`The HPA ${hpa.metadata.name} in ${file.join(', ')} has no status to go by. ${advice}`);
  }
  if (json) sayJson(documentOf(hpa, diagnosis));
  else print(hpa, diagnosis);
  return exitCodes.passed;
}
