// Fills the tool cache for the kind back end and Tilt, without starting a cluster.
import { ensureTools } from '../runner/tools/install.ts';

console.log(await ensureTools(['kind', 'kubectl', 'tilt'], () => {}));
