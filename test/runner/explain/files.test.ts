import { existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, onTestFinished, test, vi } from 'vitest';
import { explain } from '../../../runner/cli/commands/explain.ts';
import { UsageError } from '../../../runner/support/errors.ts';
import { deployment, hpa, list, pod, queue, steady, workload } from '../../graders/explain/snapshots.ts';
import { newUser, scratchDir } from '../../helpers/cli.ts';

const objects = [hpa(), ...workload(150, 150, 150)];
const [yaml, json] = [
  dump(list(objects), { noRefs: true, noArrayIndent: true }),
  JSON.stringify(list(objects), null, 4),
];
const ofKind = (kind) => objects.filter((object) => object.kind === kind);
const typed = (kind, items, apiVersion = items[0].apiVersion) =>
  JSON.stringify({
    kind: `${kind}List`,
    apiVersion,
    items: items.map((item) => ({ ...item, kind: undefined, apiVersion: undefined })),
  });
const annotations = {
  'autoscaling.alpha.kubernetes.io/behavior':
    '{"ScaleUp":{"SelectPolicy":"Max","Policies":[{"Type":"Pods","Value":2,"PeriodSeconds":15}],"Tolerance":null},"ScaleDown":null}',
  'autoscaling.alpha.kubernetes.io/metrics':
    '[{"type":"External","external":{"metricName":"queue","targetAverageValue":"30"}}]',
  'autoscaling.alpha.kubernetes.io/current-metrics':
    '[{"type":"External","external":{"metricName":"queue","currentValue":"0","currentAverageValue":"90"}}]',
};
const oldHpa = { ...hpa({ metrics: undefined, targetCPUUtilizationPercentage: 50 }), apiVersion: 'autoscaling/v1' };

/** Runs the command in this process, which is quick enough for hundreds of files. */
function explainer() {
  const dir = scratchDir();
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  return async (contents, name?, namespace?) => {
    const file = [contents].flat().map((content, index) => {
      writeFileSync(join(dir, `${index}.yaml`), content);
      return join(dir, `${index}.yaml`);
    });
    await explain(name, { file, namespace, json: true });
    return JSON.parse(String(write.mock.lastCall?.[0]));
  };
}

test.each(
  Object.entries({
    'a JSON list': json,
    'CRLF, a BOM and blank lines': `\uFEFF\n\n${yaml}\n\n`.replaceAll('\n', '\r\n'),
    'UTF-16': Buffer.from(`\uFEFF${json}\r\n`, 'utf16le'),
    documents: `# saved\n---\n${objects.map((object) => dump(object)).join('---\n')}---\n`,
    'YAML outputs appended': objects.map((object) => dump(object)).join(''),
    'JSON outputs appended': objects.map((object) => JSON.stringify(object)).join(''),
    'raw lists after YAML':
      dump(list(objects.slice(0, 2))) + typed('Pod', ofKind('Pod')) + typed('PodMetrics', ofKind('PodMetrics')),
    'several files that overlap': [yaml, JSON.stringify(hpa())],
    'aliases that are shared': dump(list(objects.map((object) => ({ ...object, extra: objects[1] })))),
    'a raw autoscaling/v1 list': [typed('HorizontalPodAutoscaler', [oldHpa]), JSON.stringify(objects.slice(1))],
  }),
)('%s reads like a YAML list', async (_, content) => {
  const run = explainer();
  const expected = await run(yaml);
  expect(expected.desiredReplicas).toBe(5);
  expect(await run(content)).toEqual(expected);
});

test('autoscaling/v1 keeps its other metrics, their readings and its behavior in annotations', async () => {
  const autoscaler = {
    ...oldHpa,
    metadata: { ...oldHpa.metadata, annotations },
    status: { currentReplicas: 3, desiredReplicas: 5 },
  };
  const { headline } = await explainer()(JSON.stringify([autoscaler, ...workload(0, 0, 0)]));
  expect(headline).toMatch(/^Up from 3 to 5: queue at 90 .*asks for 9/);
});

test('saved external values are used', async () => {
  const values = {
    kind: 'ExternalMetricValueList',
    items: [{ metricName: 'queue', metricLabels: null, value: '100' }],
  };
  const answer = await explainer()(JSON.stringify([hpa({ metrics: [queue] }), deployment(2), values]));
  expect(answer).toMatchObject({ desiredReplicas: 4, basis: 'objects' });
});

test('one HPA of several is chosen by name and namespace', async () => {
  const run = explainer();
  const elsewhere = [hpa(), ...workload(100)].map((object) => ({
    ...object,
    metadata: { ...object.metadata, namespace: 'test' },
  }));
  const both = JSON.stringify([...objects, ...elsewhere]);
  await expect(run(both)).rejects.toThrow(/2 HPAs.*\n {2}web -n shop\n {2}web -n test/);
  await expect(run(both, 'api')).rejects.toThrow('no HPA api');
  expect((await run(both, 'HPA/Web', 'test')).desiredReplicas).toBe(1);
  expect((await run(both, 'horizontalpodautoscaler.autoscaling/web', 'shop')).desiredReplicas).toBe(5);
});

test("without samples, the HPA's count is never given as the model's", async () => {
  const run = explainer();
  const unmeasured = [deployment(1), pod('web-0')];
  await expect(run(JSON.stringify([hpa(), ...unmeasured]))).rejects.toThrow(/PodMetrics.*\n {2}kubectl get -n shop/);
  const answer = await run(JSON.stringify([hpa({}, steady(1, 50)), ...unmeasured]));
  expect(answer).toMatchObject({ desiredReplicas: null, hpaDesiredReplicas: 1, basis: 'status' });
});

const bomb = Array.from({ length: 30 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`);

test.each([
  ['is empty', '\n# nothing\n'],
  ["is kubectl's table", 'NAME   REFERENCE        TARGETS\nweb    Deployment/web   cpu: 1%/50%\n'],
  ['is from kubectl describe', 'Name:         web\nNamespace:    shop\n'],
  ['is cut short', yaml.slice(0, yaml.lastIndexOf('- apiVersion'))],
  ['is cut short', yaml.slice(0, -3)],
  ['is cut short', json.slice(0, -40)],
  ['not a Kubernetes object', 'No resources found in shop namespace.'],
  ['spec.maxReplicas (it is missing)', JSON.stringify(hpa({ maxReplicas: undefined }))],
  ['usage.cpu (expected a quantity)', yaml.replace('150m', 'lots')],
  ['limit of 100', `{"a":${'['.repeat(1e6)}`],
  ['maxDepth', `a: ${'['.repeat(1e6)}`],
  ['has aliases', ['a0: &a0 x', ...bomb].join('\n')],
  ['has aliases', `a: &a ${'x'.repeat(9999)}\nb: [${'*a,'.repeat(999)}]`],
  ['has aliases', 'items: &self [*self]\nkind: List'],
])('bad input %# is refused with the file, the cause and the fix: %s', async (cause, content) => {
  const error = await explainer()(content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  for (const part of ['0.yaml', cause, 'kubectl get hpa,']) expect(error.message).toContain(part);
});

test('a damaged file is explained or refused, and never crashes', async () => {
  const run = explainer();
  const full = dump(list([hpa({ behavior: {} }, steady(3, 75)), ...objects.slice(1)]), { noRefs: true }).split('\n');
  const values = ['', 'null', '[]', '{}', '0', '-1', '1e99', '"9E"', 'x', 'constructor', '[null]', '"'];
  const edit = fc.tuple(fc.nat(full.length - 1), fc.constantFrom(undefined, ...values));
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 2 }), async (edits) => {
      const lines = [...full];
      for (const [at, value] of edits) lines[at] = value === undefined ? '' : lines[at].replace(/:.*/, `: ${value}`);
      const result = await run(lines.join('\n')).catch((thrown) => thrown);
      if (result instanceof Error) expect(result).toBeInstanceOf(UsageError);
      else expect(result.reasons.join('\n')).not.toMatch(/NaN|undefined|Infinity/);
    }),
    { seed: 1, numRuns: 400 },
  );
});

const recorded = new URL('../../../../shared/cases/hpa-decisions.jsonl', import.meta.url);

test.skipIf(!existsSync(recorded))("the count is the real controller's in every recorded decision", async () => {
  const run = explainer();
  for (const line of readFileSync(recorded, 'utf8').trim().split('\n')) {
    const { input, expected } = JSON.parse(line);
    const { desiredReplicas, reasons, headline } = await run(dump(input));
    expect(desiredReplicas, headline).toBe(expected.replicas);
    expect(headline.length, headline).toBeLessThanOrEqual(76);
    expect(reasons.join('\n')).not.toMatch(/NaN|undefined|Infinity/);
  }
});

test('the program reads stdin, keeps escapes from the terminal, and refuses a huge file', async () => {
  const { run, write } = newUser();
  const { stdout } = await run(['explain', '-f', '-'], {
    stdin: 'pipe',
    input: JSON.stringify([...objects, pod('a\u001B[2Jb', 'Pending')]),
  });
  expect(stdout).toContain('Filled in at 0 (Pending, so unready): ab.');
  truncateSync(write('huge.yaml', ''), 257 * 2 ** 20);
  expect(await run(['explain', '-f', 'huge.yaml'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('256 MiB'),
  });
});
