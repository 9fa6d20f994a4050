export interface ProofOptions {
  /** `embedded` unless given. */
  backend?: 'embedded' | 'kind';
  /** `fast` unless given. */
  pace?: 'fast' | 'real';
  /** Whether wrong answers, and right ones other than the solution, are proved too. They are unless this is false. */
  wrong?: boolean;
  /** The order of shuffled steps. */
  seed?: number;
  /** For each proof, from the moment that its cluster is up. 900 unless given. */
  timeoutSeconds?: number;
}

/** One claim about a lab, ready to be a test. */
export interface LabProof {
  /** As `scalelab test` prints it. */
  name: string;
  /** Plays it on a cluster of its own. Resolves to what showed it, or rejects with why it fails and where the evidence is. */
  run(signal?: AbortSignal): Promise<string>;
}

/** The proofs of a lab, or of a folder of labs: what `scalelab test --wrong` plays. */
export async function loadProofs(lab: string, options: ProofOptions = {}): Promise<LabProof[]> {
  // Grader modules import this package too, and need none of the runner.
  return (await import('./runnable-proofs.ts')).runnableProofs(lab, options);
}
