import { diagnose } from '../../clusters/doctor/diagnosis.ts';
import { findingLines } from '../../clusters/doctor/findings.ts';
import { clusterDirOf, readRecord } from '../../clusters/record.ts';
import { say, sayJson } from '../../plain/output.ts';
import { type ExitCode, exitCodes } from '../../support/errors.ts';
import { homeDir } from '../../support/paths.ts';
import type { AttemptOptions } from '../options.ts';

export async function doctor({ backend, json }: AttemptOptions): Promise<ExitCode> {
  const diagnosis = await diagnose(backend ?? readRecord(clusterDirOf(homeDir()))?.backend);
  const { canRun, findings, downloads } = diagnosis;
  if (json) sayJson(diagnosis);
  else {
    for (const finding of findings) say(findingLines(finding));
    say(
      canRun
        ? '\nThis machine can run the labs.'
        : '\nLabs that need a cluster cannot run until the problems above are fixed.',
    );
    say(`Back end: ${diagnosis.backend}. To download: ${downloads.join('; ') || 'nothing'}.`);
  }
  return canRun ? exitCodes.passed : exitCodes.environment;
}
