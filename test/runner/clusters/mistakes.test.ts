import { execa } from 'execa';
import { expect, test } from 'vitest';
import { workloadImage } from '../../../runner/clusters/backend.ts';
import { newUser } from '../../helpers/cli.ts';

test("a learner's mistakes meet a limit, and their load stays in the lab", async () => {
  const user = newUser();
  expect((await user.run(['up', '--backend', 'embedded', '--pace', 'fast'])).exitCode).toBe(0);
  const env = await user.json('env');
  const type = async (line: string) => (await execa('sh', ['-c', line], { env, all: true, reject: false })).all;
  const events = () => type('kubectl get events');

  await type(`kubectl create deployment many --image=${workloadImage} --replicas=0`);
  await expect
    .poll(() => type('kubectl scale deployment many --replicas=100000 --dry-run=server'), { timeout: 20_000 })
    .toContain('at most 1000 replicas');

  await type(`kubectl run huge --image=${workloadImage} -- web --cache-mb=4000`);
  await expect.poll(events, { timeout: 20_000 }).toMatch(/pod\/huge +Waiting for room/);

  await type(`kubectl run greedy --image=${workloadImage} -o yaml --dry-run=client -- web |
    kubectl set resources --local -f - --requests=cpu=5000 -o yaml | kubectl create -f -`);
  await expect.poll(events, { timeout: 20_000 }).toMatch(/pod\/greedy .*Insufficient cpu/);

  await type('kubectl create service externalname away --external-name=localhost');
  expect(await type('scalelab load 5 --url http://away')).toContain('load could leave the lab');
  expect(await type('kubectl get pods -l scalelab.dev/role=load')).toContain('No resources found');
}, 120_000);
