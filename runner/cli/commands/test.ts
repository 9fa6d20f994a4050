import { exitCodeOf, outcomeOf } from '../../attempt/outcome.ts';
import { findLab, loadCourse } from '../../course/course.ts';
import { remark, say, sayJson } from '../../plain/output.ts';
import { proofsOf } from '../../play/proofs.ts';
import { type ProofResult, prove } from '../../play/prove.ts';
import { type ExitCode, UsageError } from '../../support/errors.ts';
import type { AttemptOptions } from '../options.ts';
import { rehearsalOptions } from '../rehearsal-options.ts';

const verbs = { solution: 'passes', right: 'accepts', wrong: 'rejects' };

function resultLines({ proof, status, message, seconds, evidence }: ProofResult): string {
  const details = [message, evidence && `The recording and the cluster's logs: ${evidence}`].filter(Boolean).join('\n');
  const mark = { passed: 'ok', failed: 'FAILED', inconclusive: 'UNSURE' }[status];
  return `${mark.padEnd(6)} ${proof.lab.id} ${verbs[proof.kind]} ${proof.name} (${seconds} s)\n${details.replace(/^/gm, '       ')}`;
}

export async function test(
  references: string[],
  options: AttemptOptions & { wrong?: boolean; match?: string },
): Promise<ExitCode> {
  const labs = references.length > 0 ? references.map(findLab) : loadCourse();
  const settings = await rehearsalOptions(options);
  const proofs = labs
    .flatMap((lab) => proofsOf(lab, { wrong: options.wrong ?? options.match !== undefined }))
    .filter(({ only }) => only.length === 0 || only.includes(settings.backend))
    .filter(({ lab, kind, name }) =>
      `${lab.id} ${verbs[kind]} ${name}`.toLowerCase().includes(options.match?.toLowerCase() ?? ''),
    );
  if (proofs.length === 0)
    throw new UsageError(`No proof has "${options.match}" in its name. Give a step's id, or part of an answer's why.`);
  const print = options.json ? remark : say;
  const results = await prove(proofs, settings, (result) => print(resultLines(result)));
  const count = (wanted: ProofResult['status']): number => results.filter(({ status }) => status === wanted).length;
  const totals = { passed: count('passed'), failed: count('failed'), inconclusive: count('inconclusive') };
  print(
    `On the ${settings.backend} cluster: ${totals.passed} passed, ${totals.failed} failed, ${totals.inconclusive} inconclusive`,
  );
  if (options.json) {
    const described = results.map(({ proof: { lab, kind, name }, steps, ...result }) => ({
      ...outcomeOf(lab, settings.backend, steps),
      kind,
      name,
      ...result,
    }));
    sayJson({ backend: settings.backend, ...totals, results: described });
  }
  return exitCodeOf(results);
}
