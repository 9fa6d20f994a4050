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
  #changes: (Change & { manager: string; mayBeHpa: boolean })[] = [];
  #claims: (Change & { pass: Pass | undefined })[] = [];

  /** Whether a change still waits for its cause. */
  get isOpen(): boolean {
    return this.#changes.length > 0;
  }

  countChanged(change: Change, workload: Workload): void {
    const owner = workload.metadata.managedFields?.find((entry) => entry.fieldsV1?.['f:spec']?.['f:replicas']);
    const isScaleWrite = owner?.subresource === 'scale';
    const manager = owner?.manager === controller && !isScaleWrite ? undefined : owner?.manager;
    // Some distributions run the controller under a name of their own, such as k3s.
    const isControllers = isScaleWrite && !manager?.startsWith('kubectl');
    // The API names no owner after a count of 0, or after a kubectl scale that changed nothing.
    const mayBeHpa = isControllers || (!owner && change.from > 0 && change.to > 0);
    this.#changes.push({ ...change, manager: manager ?? 'a change to the manifest', mayBeHpa });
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
    const { manager, mayBeHpa, ...change } = this.#changes[0];
    const byHand: Move = { ...change, by: 'hand', manager };
    if (!mayBeHpa) return byHand;
    const index = this.#claims.findIndex(({ from, to }) => from === change.from && to === change.to);
    if (index < 0 && now - change.t <= pairingMs) return undefined;
    if (index < 0) return manager === controller ? { ...change, by: 'unknown' } : byHand;
    const pass = this.#claims.splice(index, 1)[0]?.pass;
    return pass ? { ...change, by: 'metric', pass } : { ...change, by: 'bounds' };
  }
}
