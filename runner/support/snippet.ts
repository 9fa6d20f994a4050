import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { $ } from 'zx/core';

export interface SnippetOptions {
  cwd: string;
  env: Record<string, string>;
  /** Receives stdout and stderr together. */
  onOutput(text: string): void;
  /** Ends the snippet and all that it started. Its background jobs run until then. */
  signal: AbortSignal;
  /** What the snippet sees as `$0`. */
  name?: string;
}

// The snippet leads a process group, which ends itself when descriptor 3 closes: on abort, or however scalelab dies.
const lifeline = '(read -r -u 3; kill -KILL 0) >/dev/null 2>&1 & exec 3<&- 2>&1; ';
const drainMs = 100;
const discard: string[] = Object.assign([], { push: () => 0 });

/** Runs shell code in bash. Resolves to its exit code, which is 130 if it was ended. */
export async function runSnippet(
  code: string,
  { cwd, env, onOutput, signal, name = 'bash' }: SnippetOptions,
): Promise<number> {
  if (signal.aborted) return 130;
  const shell = $({
    cwd,
    // zx would keep all output for ever, so the stream is read here instead.
    store: { stdout: discard, stderr: discard, stdall: discard },
    env: { ...process.env, ...env },
    shell: 'bash',
    prefix: lifeline,
    detached: true,
    nothrow: true,
    quiet: true,
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
  const { child } = shell`exec bash -c ${code} ${name}`.run();
  if (!child?.stdout) throw new Error('bash did not start');
  const end = (): void => void child.stdio[3]?.destroy();
  signal.addEventListener('abort', end, { once: true });
  const decoder = new TextDecoder();
  child.stdout.on('data', (chunk: Buffer) => onOutput(decoder.decode(chunk, { stream: true })));
  const drained = once(child.stdout, 'end');
  const [exitCode] = (await once(child, 'exit')) as [number | null];
  await Promise.race([drained, sleep(drainMs)]);
  return exitCode ?? 130;
}
