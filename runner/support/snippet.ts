import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { $ } from 'zx/core';
import { UsageError } from './errors.ts';
import { refuseOnWindows } from './windows.ts';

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

// The snippet leads a session. A watcher ends its process group when descriptor 3 closes: on abort, or however scalelab
// dies. Where there is a /proc, it also ends what left the group but not the session, as under `timeout` or `set -m`.
const lifeline = `set -m; (
  read -r -u 3; kill -KILL -- -$$
  for process in /proc/[0-9]*; do
    read -r stat <$process/stat || continue
    set -- \${stat##*) }
    [[ $4 == $$ && $process != /proc/$BASHPID ]] && kill -KILL \${process#/proc/}
  done
) >/dev/null 2>&1 & set +m; exec 3<&- 2>&1; `;
const drainMs = 100;
const discard: string[] = Object.assign([], { push: () => 0 });

/** Shell code travels as one argument. Linux allows that 128 KiB, and quoting can double it. */
const limitKiB = 60;

/** Throws unless bash can be given this code. `name` starts the error. */
export function ensureRunnable(code: string, name: string): void {
  refuseOnWindows('Shell commands');
  if (code.includes('\0'))
    throw new UsageError(`${name} holds a zero byte, so it is not shell code. Save it as UTF-8.`);
  if (Buffer.byteLength(code) <= limitKiB * 1024) return;
  throw new UsageError(`${name} is larger than the limit of ${limitKiB} KiB. Move the bulk to a script that it calls.`);
}

/** Runs shell code in bash. Resolves to its exit code, which is 130 if it was ended. */
export async function runSnippet(
  code: string,
  { cwd, env, onOutput, signal, name = 'bash' }: SnippetOptions,
): Promise<number> {
  if (signal.aborted) return 130;
  ensureRunnable(code, 'A command of the lab');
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
