import { execa } from 'execa';
import { printable } from '../../support/printable.ts';

/** Why Docker cannot be used and what to do about it, or nothing if its engine answers. */
export async function engineObstacle(patienceMs = 10_000): Promise<string | undefined> {
  const child = execa('docker', ['version', '--format', '{{.Server.Version}}'], {
    reject: false,
    stdin: 'ignore',
    stdout: 'ignore',
    timeout: patienceMs,
    killSignal: 'SIGKILL',
  });
  // Where docker is a wrapper script, the program under it survives and would keep the pipe open.
  child.once('exit', (_, signal) => signal && child.stderr.destroy());
  const probe = await child;
  if (!probe.failed) return undefined;
  return `The kind back end needs Docker, but ${diagnose(probe, patienceMs)}, or add --backend embedded, which needs no Docker.`;
}

function diagnose(
  { code, timedOut, stderr }: { code?: string; timedOut: boolean; stderr: string },
  patienceMs: number,
): string {
  if (code === 'ENOENT') return 'there is no docker command on your PATH. Install Docker';
  if (timedOut) return `its engine did not answer within ${patienceMs / 1000} s. Wait for it or restart it`;
  if (/permission denied/i.test(stderr)) {
    return 'you lack permission to use its engine. Join the docker group (sudo usermod -aG docker $USER) and log in again';
  }
  if (/cannot connect|failed to connect|error during connect/i.test(stderr)) {
    return 'its engine is not running. Start Docker';
  }
  return `\`docker version\` failed (${printable(stderr).trim().split('\n')[0] || code}). Repair that`;
}
