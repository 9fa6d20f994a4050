import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LearnerAttempt } from '../../../runner/attempt/learner.ts';
import { lockLab } from '../../../runner/attempt/learner-files.ts';
import { findLab } from '../../../runner/course/course.ts';
import { scratchDir } from '../../helpers/cli.ts';

test('a save that fails while the attempt closes is an error, and the lab is unlocked', async () => {
  const home = scratchDir();
  vi.stubEnv('SCALELAB_HOME', home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const lab = findLab('01');
  const attempt = new LearnerAttempt(lab, {});
  await new Promise<void>((resolve) => attempt.subscribe(() => attempt.state.preparing || resolve()));
  await new Promise(setImmediate);

  writeFileSync(join(home, 'progress.json'), '{');
  const [{ id, question }] = attempt.lab.steps;
  attempt.answer(id, question.solution);
  await expect(attempt.close()).rejects.toThrow(/progress\.json/);
  const release = await lockLab(lab);
  await release();
});
