import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Flags } from '../../graders/model/index.ts';
import { embedded } from '../../runner/clusters/embedded/backend.ts';
import { components } from '../../runner/clusters/embedded/plan.ts';
import { processTitle } from '../../runner/clusters/embedded/processes.ts';
import { ensureTools } from '../../runner/tools/install.ts';
import { bundle } from '../helpers/bundle.ts';

/** Plays generated scenarios to a real controller with these flags, on a control plane of its own. */
export async function recordRound(round: { seed: number; flags: Flags; timed: number; untimed: number }) {
  const tools = await ensureTools([...components], () => {});
  const dir = await mkdtemp(join(tmpdir(), 'scalelab-'));
  const plan = { id: randomBytes(4).toString('hex'), pace: 'fast', disposable: true, tools };
  try {
    const program = await bundle("import './test/differential/rig/round.ts';", dir);
    const { stderr, timedOut } = await execa(process.execPath, [program, JSON.stringify({ ...round, plan })], {
      argv0: processTitle(plan.id, 'host'),
      cwd: dir,
      detached: true,
      // The round ends its group when this channel closes.
      ipc: true,
      timeout: 600_000,
      reject: false,
    });
    const file = join(dir, 'transcripts.json');
    if (!existsSync(file)) throw new Error(`Round ${round.seed} ${timedOut ? 'hung' : 'failed'}.\n${stderr}`);
    return JSON.parse(await readFile(file, 'utf8'));
  } finally {
    await embedded.remove({ dir, id: plan.id });
    await rm(dir, { recursive: true, force: true });
  }
}
