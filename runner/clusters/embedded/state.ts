import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { files } from './layout.ts';

/** What the host writes down, so that other processes can find the cluster or clear up after it. */
export interface HostState {
  /** The host's id, which is also that of the process group that holds the whole cluster. */
  pid: number;
  children: Record<string, number | undefined>;
  port?: number;
  ready: boolean;
}

/** Nothing if no host has run here, or if a power cut emptied the file, which no process survives either. */
export async function readState(dir: string): Promise<HostState | undefined> {
  try {
    return JSON.parse(await readFile(join(dir, files.state), 'utf8')) as HostState;
  } catch {
    return undefined;
  }
}
