// `explain -f` as a whole process, on full `kubectl get` output: node bench/explain.js
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { dump } from 'js-yaml';
import { snapshot } from './explain-snapshot.js';

const program = fileURLToPath(new URL('../dist/scalelab.js', import.meta.url));
const runs = 5;
const formats = {
  yaml: (list) => dump(list, { noArrayIndent: true, lineWidth: -1, noRefs: true, maxOutputLength: 2 ** 28 }),
  json: (list) => JSON.stringify(list, null, 4),
};

function secondsFor(file, pods) {
  const start = performance.now();
  const { desiredReplicas } = JSON.parse(execFileSync(process.execPath, [program, 'explain', '-f', file, '--json']));
  if (desiredReplicas !== 1.5 * pods) throw new Error(`${pods} pods gave ${desiredReplicas}`);
  return (performance.now() - start) / 1000;
}

const dir = mkdtempSync(join(tmpdir(), 'scalelab-bench-'));
try {
  const rows = [];
  for (const [format, write] of Object.entries(formats)) {
    for (const pods of [10, 1000, 3000, 10_000]) {
      const [file, text] = [join(dir, format), write(snapshot(pods))];
      writeFileSync(file, text);
      const times = Array.from({ length: runs }, () => secondsFor(file, pods)).sort((a, b) => a - b);
      rows.push({ format, pods, MB: Math.round(text.length / 1e6), 'median s': Number(times[runs >> 1].toFixed(2)) });
    }
  }
  console.table(rows);
} finally {
  rmSync(dir, { recursive: true });
}
