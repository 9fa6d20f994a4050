// Fills the tool cache. There is no network inside the rig, and no test should spend its time on a download.
import { components } from '../runner/clusters/embedded/plan.ts';
import { ensureTools } from '../runner/tools/install.ts';

await ensureTools([...components, 'kind', 'kubectl', 'tilt'], () => {});
