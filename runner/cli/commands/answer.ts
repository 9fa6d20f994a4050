import { existsSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeVerdict } from '../../../graders/verdict.ts';
import { Inbox } from '../../attempt/inbox.ts';
import { findLab } from '../../course/course.ts';
import { say } from '../../plain/output.ts';
import { workingLines } from '../../plain/verdict-lines.ts';
import { type ExitCode, exitCodes, UsageError } from '../../support/errors.ts';
import { homeDir } from '../../support/paths.ts';

const deliveryMs = 5000;

export async function answer(reference: string, stepId: string, words: string[]): Promise<ExitCode> {
  const lab = findLab(reference);
  const asking = lab.steps.filter((step) => step.question);
  const { id, question } = asking.find((step) => step.id === stepId.toLowerCase()) ?? {};
  if (!id || !question) {
    throw new UsageError(
      `${lab.id} asks nothing in a step "${stepId}". Its questions: ${asking.map((step) => step.id).join(', ') || 'none'}.`,
    );
  }
  const text = words.join(' ');
  const file = await new Inbox(homeDir(), lab.key).post(id, text);
  for (const giveUpAt = performance.now() + deliveryMs; existsSync(file); await sleep(25)) {
    if (performance.now() < giveUpAt) continue;
    rmSync(file, { force: true });
    throw new UsageError(
      `${lab.id} is not open, so the answer was not recorded. Open it first with: scalelab run ${reference}`,
    );
  }
  const finding = question.judge(text);
  for (const line of workingLines(question, text)) say(line);
  say(describeVerdict(finding.status === 'passed' ? finding : { ...finding, expected: question.expected }));
  return finding.status === 'passed' ? exitCodes.passed : exitCodes.unfinished;
}
