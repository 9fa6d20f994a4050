// A class on one real kind cluster. It needs Docker, so it runs only with SCALELAB_TEST_KIND=1.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packagePath } from '../../../../runner/support/paths.ts';
import { newUser } from '../../../helpers/cli.ts';

const seats = ['seat-1', 'seat-2', 'seat-3'];

test.runIf(process.env.SCALELAB_TEST_KIND)(
  'three learners share a cluster, each with rights in one namespace',
  async () => {
    const teacher = newUser();
    expect((await teacher.run(['up', '--backend', 'kind', '--pace', 'fast'])).exitCode).toBe(0);
    const env = await teacher.json('env');
    const admin = async (script: string) =>
      (await execa('bash', ['-ec', script], { env, cwd: packagePath('tilt') })).stdout;
    await admin(
      'kubectl apply -f metrics-server.yaml -f class-rbac.yaml; kubectl wait --for=condition=Available apiservice/v1beta1.metrics.k8s.io --timeout=120s',
    );
    // Learners get a stock Node image from a registry. Here the node already holds one that has Node in it.
    const baseImage = 'scalelab.local/base:1';
    const node = await admin('kubectl get nodes -o jsonpath={.items[0].metadata.name}');
    await admin(
      `docker tag node:24-alpine ${baseImage}; docker save ${baseImage} | docker exec -i ${node} ctr -n k8s.io images import -`,
    );
    const { clusters } = JSON.parse(readFileSync(env.KUBECONFIG, 'utf8'));

    const learners = [];
    for (const seat of seats) {
      const token = await admin(`exec 3>&1 >/dev/null
      kubectl create namespace ${seat}
      kubectl label namespace ${seat} pod-security.kubernetes.io/enforce=restricted
      kubectl -n ${seat} create serviceaccount learner
      kubectl -n ${seat} create rolebinding learner --clusterrole=scalelab-learner --serviceaccount=${seat}:learner
      kubectl -n ${seat} create configmap notes
      kubectl -n ${seat} create token learner >&3`);
      const contexts = [{ name: 'class', context: { cluster: 'scalelab', user: 'me' } }];
      const text = JSON.stringify({ clusters, contexts, users: [{ name: 'me', user: { token } }] });
      const user = newUser({ SCALELAB_BASE_IMAGE: baseImage });
      const options = { env: { KUBECONFIG: user.write('config', text) } };
      const run = (namespace: string, ...args: string[]) =>
        user.run([...args, '--context', 'class', '-n', namespace], options);
      learners.push({ seat, user, text, run });
    }
    const [first, second] = learners;
    const everything = 'kubectl get deployments,services,hpa,configmaps -A -o name | grep -v kube-root-ca | sort';
    const before = await admin(everything);

    expect(await first.run(first.seat, 'up')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(clusters[0].cluster.server),
    });
    expect(await first.run(second.seat, 'up', '--yes')).toMatchObject({
      exitCode: 3,
      stderr: expect.stringContaining('may not'),
    });
    expect(await admin(everything)).toBe(before);

    await admin(`kubectl -n ${first.seat} create service clusterip hello --tcp=80`);
    expect(await first.run(first.seat, 'test', '05', '--yes')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('did not create'),
    });
    await admin(`kubectl -n ${first.seat} delete service hello`);

    // The learners are service accounts outside kube-system, which the API server counts apart.
    const requests = async () =>
      Number(
        await admin(`kubectl get --raw /metrics | awk '/dispatched_requests_total.*"service-accounts"/ { print $2 }'`),
      );
    const [requestsBefore, startedAt] = [await requests(), performance.now()];
    const results = await Promise.all(learners.map(({ seat, run }) => run(seat, 'test', '05', '--yes', '--json')));
    for (const { exitCode, stdout, stderr } of results) {
      expect(exitCode, stderr).toBe(0);
      const { backend, steps } = JSON.parse(stdout).results[0];
      expect([backend, steps.filter(({ status }) => status !== 'passed')]).toMatchObject([
        'existing',
        [{ id: 'metrics', status: 'skipped' }],
      ]);
    }
    const [each, seconds] = [
      ((await requests()) - requestsBefore) / seats.length,
      (performance.now() - startedAt) / 1000,
    ];
    console.log(`Each learner made ${Math.round(each)} requests in ${Math.round(seconds)} s.`);
    expect(each).toBeGreaterThan(0);
    expect(await admin(everything)).toBe(before);
    for (const { user, text } of learners) expect(readFileSync(join(user.dir, 'config'), 'utf8')).toBe(text);
  },
  600_000,
);
