// Each fault strikes four times in one attempt at lab 05: at a wrong and a right way up, and a wrong and a right way down.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { sitDown } from './sitting.ts';

const hourMs = 3_600_000;
const kill = (component) => async (learner) => process.kill((await learner.host()).children[component], 'SIGKILL');

async function standStill({ running, host }) {
  const targets = [running.pid, -(await host()).pid];
  for (const target of targets) process.kill(target, 'SIGSTOP');
  await sleep(60_000);
  for (const target of targets) process.kill(target, 'SIGCONT');
}

const metricsServer = 'kubectl -n kube-system scale deployment metrics-server';
async function restartMetrics({ type }) {
  await type(`${metricsServer} --replicas=0`);
  await sleep(8000);
  await type(`${metricsServer} --replicas=1`);
}

/** Each strike hits other watches, since one that breaks alone is the harder case. */
const breakWatches = (watch) => (learner, strike) =>
  learner.order({ watch, path: ['/deployments', '/pods', '/', '/horizontalpodautoscalers'][strike] });

const faults = {
  'the API server restarts': kill('kube-apiserver'),
  'the controller manager restarts': kill('kube-controller-manager'),
  'the metrics API restarts': restartMetrics,
  'a watch goes silent': breakWatches('silent'),
  'a watch is cut': breakWatches('cut'),
  'a watch gets 410': breakWatches('expired'),
  'everything stands still for a minute': standStill,
  'the clock jumps forwards': (learner) => learner.jumpClock(hourMs),
  'the clock jumps backwards': (learner) => learner.jumpClock(-hourMs),
};

const atRest = (id) => (grading) => !grading.verdicts.get(id).moving && grading.verdicts.get(id).reason !== 'no-load';
const inSight = ({ kinds, world }) => kinds.every((kind) => world.sees(kind));
const countIs = (count) => (grading) => inSight(grading) && grading.subject.workload.spec.replicas === count;
const isIdle = (grading) =>
  inSight(grading) &&
  !grading.subject.showsLoad(grading.world.now) &&
  grading.subject.hpas[0].status?.currentMetrics?.[0]?.resource?.current.averageUtilization < 25;

test.for(Object.entries(faults))('%s', async ([name, fault]) => {
  const learner = await sitDown();
  const { type, until, look } = learner;
  const statusOf = async (id) => (await look()).grading.verdicts.get(id).status;
  const now = async () => (await look()).grading.world.now;
  const outcomes = [];
  const scale = (count) => type(`kubectl scale deployment hello --replicas=${count}`);
  async function backToOne() {
    await type('./load.sh stop; kubectl apply -f hpa.yaml');
    await until(isIdle);
    await scale(1);
    await until(countIs(1));
  }
  /** The fault may have hidden the act, so the verdict is read once a silent watch would have been noticed. */
  async function expectRefused(id) {
    await sleep(12_000);
    const { status, reason } = (await until((grading) => inSight(grading) && atRest(id)(grading))).verdicts.get(id);
    outcomes.push(`wrong ${id}: ${status} ${reason}`);
    expect(['failed', 'inconclusive']).toContain(status);
  }
  /** An inconclusive try is made again, with no fault. Neither may be shown as failed, even for a moment. */
  async function expectEarned(ids, since, tryAgain) {
    const { verdicts } = await until((grading) => inSight(grading) && ids.every((id) => atRest(id)(grading)));
    outcomes.push(...ids.map((id) => `right ${id}: ${verdicts.get(id).status} ${verdicts.get(id).reason}`));
    const failures = (await look()).shown.filter(
      ({ t, id, status }) => t > since && ids.includes(id) && status === 'failed',
    );
    expect(failures).toEqual([]);
    if (ids.every((id) => verdicts.get(id).status === 'passed')) return;
    expect(ids.map((id) => verdicts.get(id).status)).toContain('inconclusive');
    await tryAgain();
    await until((grading) => ids.every((id) => grading.verdicts.get(id).status === 'passed'));
  }
  /** Resolves to a time by which the earlier, wrong try is no longer on show. */
  async function peak() {
    await type('./load.sh 600');
    await until((grading) => countIs(4)(grading) && grading.verdicts.get('scaled-down').reason === 'loaded');
    await until(
      ({ subject }) => subject.workload.status.readyReplicas === 4 && subject.hpas[0].status.currentReplicas === 4,
    );
    await sleep(3000);
    return now();
  }

  await type('kubectl apply -f metrics-server.yaml -f app.yaml -f hpa.yaml');
  await until(
    (grading) => grading.verdicts.get('app').status === 'passed' && grading.subject.hpas[0] && isIdle(grading),
  );

  // Scaling by hand would not do: the HPA could undo it before the load, and then earn the step.
  const raiseMin = () => type(`kubectl patch hpa hello -p 'spec: {minReplicas: 4}'`);
  await Promise.all([fault(learner, 0), sleep(200).then(raiseMin)]);
  await until(countIs(4));
  await type('kubectl rollout status deployment hello; ./load.sh 600');
  await expectRefused('scaled-up');
  await backToOne();

  // The load is started by hand, so that the fault can strike before the first request.
  const beforeRise = await now();
  await type(`kubectl run load --image=scalelab.local/workload:1 --restart=Never -l scalelab.dev/role=load \
    -- load --url=http://hello --rate=40 --seconds=600`);
  await sleep(1000);
  await fault(learner, 1);
  await expectEarned(['scaled-up', 'bounded'], beforeRise, async () => {
    await backToOne();
    await type('./load.sh 600');
  });

  await peak();
  await type('./load.sh stop');
  await until(isIdle);
  await Promise.all([fault(learner, 2), sleep(200).then(() => scale(1))]);
  await expectRefused('scaled-down');
  await until(isIdle);
  expect(await statusOf('scaled-down')).not.toBe('passed');

  const beforeFall = await peak();
  await type('./load.sh stop');
  await sleep(24_000);
  await fault(learner, 3);
  await expectEarned(['scaled-down'], beforeFall, async () => {
    await peak();
    await type('./load.sh stop');
  });

  await type('kubectl delete --ignore-not-found -f hpa.yaml -f app.yaml');
  const { exitCode, stdout, stderr } = await learner.running;
  console.log(`${name}: ${outcomes.join('; ')}`);
  expect(exitCode, stderr).toBe(0);
  expect(JSON.parse(stdout).xp).toBe(200);
});
