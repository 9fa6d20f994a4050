// One round, as a process that leads a group of its own and runs in an empty folder.
import { writeFile } from 'node:fs/promises';
import pLimit from 'p-limit';
import { killGroup } from '../../../runner/clusters/embedded/processes.ts';
import { kubeconfigFor } from '../../../runner/clusters/kubeconfig.ts';
import { KubeClient } from '../../../runner/kube/client.ts';
import { generateScenario } from '../generate/scenario.ts';
import { startControlPlane } from './control-plane.ts';
import { clock, startGate } from './gate.ts';
import { play } from './play.ts';
import { defineWidgets, stage } from './stage.ts';

const { plan, seed, flags, timed, untimed } = JSON.parse(process.argv[2]);
for (const event of ['exit', 'disconnect']) process.on(event, () => killGroup(process.pid));

const { access, startController } = await startControlPlane(plan);
const client = new KubeClient(kubeconfigFor(access, 'default'));
await defineWidgets(client);
const epoch = Math.floor(clock());
const scenarios = Array.from({ length: timed + untimed }, (_, index) =>
  generateScenario(`seed-${seed}-${index}`, index < timed, epoch, flags),
);
// All pods exist before the controller starts, so its cache of them cannot lag.
const pods = await pLimit(4).map(scenarios, (scenario) => stage(client, scenario));
const { port, lanes } = await startGate(access, await client.get('/apis'));
await startController(port, flags);

// The untimed scenarios run flat out, which would make the timed ones miss their beat, so they go first.
const run = (isTimed: boolean, atOnce: number) =>
  pLimit(atOnce).map(
    scenarios.filter((scenario) => scenario.isTimed === isTimed),
    (scenario) => play(client, lanes, scenario, pods[scenarios.indexOf(scenario)]),
  );
const transcripts = [...(await run(false, 8)), ...(await run(true, 16))];
await writeFile('transcripts.json', JSON.stringify(transcripts.map((transcript) => ({ ...transcript, flags }))));
process.exit();
