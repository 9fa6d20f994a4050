import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import type { SimSettings } from '../../graders/sim/settings.ts';
import { messageOf, UsageError } from '../support/errors.ts';
import { packagePath } from '../support/paths.ts';
import { simPage } from './page/markup.ts';

export async function writeSimPage(file: string, settings: SimSettings): Promise<void> {
  const page = simPage(settings, readFileSync(packagePath('dist', 'sim-page.js'), 'utf8'));
  await writeFile(file, page).catch((error: unknown) => {
    throw new UsageError(
      `Cannot write "${file}" (${messageOf(error)}). Name a file in a folder that you can write to.`,
    );
  });
}
