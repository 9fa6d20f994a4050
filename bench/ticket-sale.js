// Plays lab 06's sale to its end with several settings, and prints how much of each budget they use.
//   node bench/ticket-sale.js [--runs N] [--backend NAME] [--pace PACE] [SETTING...]
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { execaNode } from 'execa';

const withDefault = (value) => ({ type: 'string', default: value });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: withDefault('3'), backend: withDefault('embedded'), pace: withDefault('fast') },
});

/** `2@35` is an HPA with a minimum of 2 and a target of 35%. `10` is a fixed fleet. */
function commandsFor(setting) {
  const [, pods, target] = /^(\d+)(?:@(\d+))?$/.exec(setting) ?? [];
  if (!pods) throw new Error(`Write a setting as MIN@TARGET or as a fixed count, not "${setting}".`);
  if (!target) return `./wrong/fixed-fleet.sh ${pods}`;
  const edits = `s/minReplicas: .*/minReplicas: ${pods}/; s/averageUtilization: .*/averageUtilization: ${target}/`;
  return `sed '${edits}' hpa.yaml | kubectl apply -f - && ./sale.sh`;
}

async function play(setting, script) {
  // A verdict can come early, and the figures are wanted for the whole sale.
  writeFileSync(script, `${commandsFor(setting)}\nkubectl logs -f -l scalelab.dev/role=load >/dev/null\n`);
  const cli = fileURLToPath(new URL('../dist/scalelab.js', import.meta.url));
  const args = ['try', '06', script, '--json', '--backend', values.backend, '--pace', values.pace];
  const { stdout, stderr } = await execaNode(cli, args, { reject: false });
  if (!stdout) throw new Error(stderr);
  const { status, message } = JSON.parse(stdout).steps[0];
  const figures = /(\d+) of (\d+) requests dropped \(budget (\d+)\), (\d+) pod-seconds billed \(budget (\d+)\)/;
  const [dropped, sent, mostDropped, billed, mostBilled] = figures.exec(message)?.slice(1) ?? [];
  const share = (used, whole) => (used ? `${Math.round((100 * used) / whole)}%` : message);
  return [status, share(dropped, sent), share(dropped, mostDropped), share(billed, mostBilled)];
}

const dir = mkdtempSync(join(tmpdir(), 'ticket-sale-'));
const row = (cells) => console.log(`| ${cells.join(' | ')} |`);
try {
  row(['Cluster', 'Setting', 'Verdict', 'Dropped', 'Of the drop budget', 'Of the cost budget', 'Load average']);
  row(new Array(7).fill('---'));
  for (let run = 0; run < Number(values.runs); run += 1) {
    for (const setting of positionals.length > 0 ? positionals : ['2@35', '1@90', '2@90', '10']) {
      const result = await play(setting, join(dir, 'learner.sh'));
      row([`${values.backend}, ${values.pace}`, setting, ...result, loadavg()[0].toFixed(1)]);
    }
  }
} finally {
  rmSync(dir, { recursive: true });
}
