export * from './grader.ts';
export { type LabProof, loadProofs, type ProofOptions } from './proofs.ts';
