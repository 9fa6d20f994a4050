export { type LabProof, loadProofs, type ProofOptions } from './proofs.ts';
