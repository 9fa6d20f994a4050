import { describeInvariants } from '../graders/invariants.ts';

describeInvariants(320);
