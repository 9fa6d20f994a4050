import type { Hpa, Workload } from '../recording/objects.ts';
import { type Pass, passOf } from './pass.ts';

interface Change {
  t: number;
  from: number;
  to: number;
}

/** A change of the replica count, and what made it. */
export type Move = Change &
  (
    | { by: 'metric'; pass: Pass }
    /** The HPA found the count outside its min and max, and corrected it without reading a metric. */
    | { by: 'bounds' }
    | { by: 'hand'; manager: string }
    | { by: 'unknown' }
  );

const controller = 'kube-controller-manager';
// The controller writes the count and then its status, and the two watches deliver them in either order.
const pairingMs = 5000;

/** Pairs each change of the count with the HPA's own account of it. */
export class Attribution {
  #changes: (Change & { manager: string })[] = [];
  #claims: (Change & { pass: Pass | undefined })[] = [];

  /** Whether a change still waits for its cause. */
  get isOpen(): boolean {
    return this.#changes.length > 0;
  }

  countChanged(change: Change, workload: Workload): void {
    const owner = workload.metadata.managedFields?.find((entry) => entry.fieldsV1?.['f:spec']?.['f:replicas']);
    const isScaleWrite = owner?.subresource === 'scale';
    const manager = owner?.manager === controller && !isScaleWrite ? undefined : owner?.manager;
    this.#changes.push({ ...change, manager: manager ?? 'a change to the manifest' });
  }

  hpaRescaled(hpa: Hpa, workload: Workload, t: number): void {
    const { currentReplicas: from = 0, desiredReplicas: to = 0 } = hpa.status ?? {};
    this.#claims.push({ t, from, to, pass: passOf(hpa, workload, t) });
  }

  /** The moves whose cause has become known, oldest first. */
  settle(now: number): Move[] {
    const moves: Move[] = [];
    for (let move = this.#next(now); move; move = this.#next(now)) {
      moves.push(move);
      this.#changes.shift();
    }
    this.#claims = this.#claims.filter((claim) => now - claim.t <= pairingMs);
    return moves;
  }

  #next(now: number): Move | undefined {
    if (!this.#changes[0]) return undefined;
    const { manager, ...change } = this.#changes[0];
    if (manager !== controller) return { ...change, by: 'hand', manager };
    const index = this.#claims.findIndex(({ from, to }) => from === change.from && to === change.to);
    if (index < 0) return now - change.t > pairingMs ? { ...change, by: 'unknown' } : undefined;
    const pass = this.#claims.splice(index, 1)[0]?.pass;
    return pass ? { ...change, by: 'metric', pass } : { ...change, by: 'bounds' };
  }
}
