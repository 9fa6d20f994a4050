import { exitCodeOf, outcomeOf } from '../../attempt/outcome.ts';
import { findLabs, loadCourse } from '../../course/course.ts';
import { remark, say, sayJson } from '../../plain/output.ts';
import { selectProofs } from '../../play/proofs.ts';
import { type ProofResult, prove } from '../../play/prove.ts';
import { type Shard, shardOf } from '../../play/schedule.ts';
import { writeOutput } from '../../reports/write-output.ts';
import { annotationOf } from '../../results/annotations.ts';
import { resultPrinter } from '../../results/log.ts';
import { type ExitCode, UsageError } from '../../support/errors.ts';
import type { AttemptOptions } from '../options.ts';
import { rehearsalOptions } from '../rehearsal-options.ts';

interface TestOptions extends AttemptOptions {
  wrong?: boolean;
  match?: string;
  shard?: Shard;
  seed?: number;
  jobs?: number;
  junit?: string;
}

export async function test(references: string[], options: TestOptions): Promise<ExitCode> {
  const { match, wrong = match !== undefined, shard, seed, jobs, junit } = options;
  const labs = references.length > 0 ? references.flatMap(findLabs) : loadCourse();
  const settings = { ...(await rehearsalOptions(options)), seed, jobs };
  const { backend } = settings;
  const chosen = selectProofs(labs, { backend, wrong, match });
  if (chosen.length === 0) {
    throw new UsageError(`No proof has "${match}" in its name. Give a step's id, or part of an answer's why.`);
  }
  const proofs = shard ? shardOf(chosen, shard) : chosen;
  // A file that cannot be written is refused now, and an earlier run's file cannot be taken for this one's.
  if (junit) await writeOutput(junit, '');

  const print = options.json ? remark : say;
  const printResult = resultPrinter(proofs, print);
  const results = await prove(proofs, settings, (result) => {
    printResult(result);
    if (result.status === 'passed' || !process.env.GITHUB_ACTIONS) return;
    // Not through `print`, which disarms workflow commands.
    const annotation = annotationOf(result, process.env.GITHUB_WORKSPACE ?? '.');
    (options.json ? process.stderr : process.stdout).write(`${annotation}\n`);
  });

  const count = (wanted: ProofResult['status']): number => results.filter(({ status }) => status === wanted).length;
  const totals = { passed: count('passed'), failed: count('failed'), inconclusive: count('inconclusive') };
  const where = proofs.some(({ lab }) => lab.needsCluster) ? `On the ${backend} cluster` : 'With no cluster';
  print(`${where}: ${totals.passed} passed, ${totals.failed} failed, ${totals.inconclusive} inconclusive`);
  if (junit) await writeOutput(junit, (await import('../../results/junit.ts')).junitXml(results));
  if (options.json) {
    const described = results.map(({ proof: { lab, kind, name }, steps, ...result }) => ({
      ...outcomeOf(lab, backend, steps),
      kind,
      name,
      ...result,
    }));
    sayJson({ backend, ...totals, results: described });
  }
  return exitCodeOf(results);
}
