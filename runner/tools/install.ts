import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ReportActivity } from '../support/activity.ts';
import { packageDir, packageOf, type ToolName, type ToolPackage } from './catalog.ts';
import { publish, sweepStaging, withStaging } from './staging.ts';

export type { ToolName };

/** Where a tool is once `ensureTools` has installed it. */
export function toolPath(name: ToolName): string {
  return join(packageDir(packageOf(name)), name);
}

/** Installs those of the tools that the cache lacks. Resolves to the absolute path of each. */
export async function ensureTools<N extends ToolName>(
  names: N[],
  report: ReportActivity,
  signal?: AbortSignal,
): Promise<Record<N, string>> {
  if (missingPackages(names).length === 0) await sweepStaging();
  else {
    await withStaging(report, signal, async (staging) => {
      // Whoever held the lock before may have installed them.
      const missing = missingPackages(names);
      if (missing.length === 0) return;
      const { fetchPackages } = await import('./conda.ts');
      const bin = await fetchPackages(missing, { staging, report, signal });
      for (const wanted of missing) await publish(bin, wanted.programs, packageDir(wanted));
    });
  }
  return Object.fromEntries(names.map((name) => [name, toolPath(name)])) as Record<N, string>;
}

function missingPackages(names: ToolName[]): ToolPackage[] {
  return [...new Set(names.filter((name) => !existsSync(toolPath(name))).map(packageOf))];
}
