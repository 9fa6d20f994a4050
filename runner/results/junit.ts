import junit, { type Builder } from 'junit-report-builder';
import { claimOf } from '../play/proofs.ts';
import type { ProofResult } from '../play/prove.ts';
import { printable } from '../support/printable.ts';
import { detailsOf } from './log.ts';

/** One suite a lab, and one case a proof. The environment's fault is an error, and not a failure. */
export function junitXml(results: ProofResult[]): string {
  // Its types describe an ES module, and its package says CommonJS.
  const builder = (junit as unknown as Builder).newBuilder().name('scalelab');
  for (const dir of new Set(results.map(({ proof }) => proof.lab.dir))) {
    const own = results.filter(({ proof }) => proof.lab.dir === dir);
    const labId = printable(own[0]?.proof.lab.id ?? '');
    const total = own.reduce((sum, { seconds }) => sum + seconds, 0);
    const suite = builder
      .testSuite()
      .name(labId)
      .time(Number(total.toFixed(1)));
    for (const result of own) {
      const testCase = suite
        .testCase()
        .className(labId)
        .name(printable(claimOf(result.proof)))
        .time(result.seconds);
      // The library writes CDATA and guards only the first `]]>`. It drops what XML forbids later, which could make another.
      const details = printable(detailsOf(result))
        .replace(/[\uFFFE\uFFFF\p{Cs}]/gu, '')
        .replaceAll(']]>', ']] >');
      const [summary] = printable(result.message).split('\n');
      if (result.status === 'failed') testCase.failure(summary).stacktrace(details);
      else if (result.status === 'inconclusive') testCase.error(summary, 'inconclusive', details);
      else testCase.standardOutput(details);
    }
  }
  return `${builder.build()}\n`;
}
