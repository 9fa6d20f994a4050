export * from '../../graders/api.ts';
export { type LabProof, loadProofs, type ProofOptions } from './proofs.ts';
