import type { ExecaError } from 'execa';
import { type Proof, titleOf } from '../../runner/play/proofs.ts';
import { scalelab } from '../cluster/scenario.ts';
import type { Outcome } from './outcome.ts';

/** A proof passes when the solution is accepted, or when a wrong answer is rejected for the reason that the lab gives. */
export async function underScalelab(proof: Proof, home: string, signal: AbortSignal): Promise<Outcome> {
  const args = ['test', '05', '--backend', 'embedded', '--json', '--match', titleOf(proof)];
  const { stdout, stderr } = await scalelab(home, args, signal).catch((error: ExecaError) => error);
  signal.throwIfAborted();
  if (!stdout) return { status: 'broken', message: String(stderr) };
  const [{ status, message, steps }] = JSON.parse(String(stdout)).results;
  const step = proof.step?.id;
  if (status === 'passed') return { status: step ? 'rejected' : 'accepted', step, message };
  const wasAccepted = steps.some((one: { id: string; status: string }) => one.id === step && one.status === 'passed');
  return { status: wasAccepted ? 'accepted' : 'broken', message };
}
