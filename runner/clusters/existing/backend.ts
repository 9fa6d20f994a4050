import type { Backend, SharedAccess } from '../backend.ts';
import { removeOurs } from './ours.ts';
import { checkRights } from './rights.ts';
import { withClient } from './share.ts';

/** A namespace on someone else's cluster. Nothing is started, and only what carries our label is ever removed. */
export const existing: Backend<SharedAccess> = {
  obstacle: async () => undefined,

  async start({ share, report }) {
    if (!share) throw new Error('The existing back end was started with no context');
    report({ label: `Checking your rights on ${share.access.server}` });
    await withClient(share, (client) => checkRights(client, share));
    return share.access;
  },

  async remove({ share }) {
    if (share) await withClient(share, (client) => removeOurs(client, share.namespace));
  },

  // Its flags cannot be read with namespace rights. These allow twice the default sync period, metrics-server's
  // slowest default resolution, and an image pull.
  timing: () => ({ sync: 30, metricLag: 150, podStart: 180 }),
};
