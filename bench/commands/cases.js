// A case is compared with its `base`, an earlier case. `most` is the target for that ratio, and `mostMs` for its time.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { defaultSettings } from '../../graders/sim/settings.ts';
import { simulate } from '../../graders/sim/simulate.ts';
import { findLab } from '../../runner/course/course.ts';
import { regrade } from '../../runner/reports/regrade.ts';
import { packagePath } from '../../runner/support/paths.ts';
import { gradingOf, Tape } from '../../test/graders/temporal/tape.ts';
import { course, crowdedRecording, longRecording, savedObjects, scratch, veteranHome } from './inputs.js';
import { firstFrame, inProcess, wholeProcess } from './measure.js';

const bare = { name: 'node -e 0', runs: 11, run: () => wholeProcess(['-e', '0'], '') };

/** A word that is a function gives the path of an input. */
function command(name, words, expected, { measure = wholeProcess, home = () => join(scratch, 'home'), ...rest } = {}) {
  const run = () => {
    process.env.SCALELAB_HOME = home();
    const args = words.map((word) => (typeof word === 'function' ? word() : word));
    return measure([packagePath('dist', 'scalelab.js'), ...args], expected);
  };
  return { name, base: bare, runs: 3, run, ...rest };
}

/** One case at several sizes, each compared with the first. */
function growing(sizes, caseOf) {
  const [first, ...others] = sizes.map(caseOf);
  return [first, ...others.map((one) => ({ ...one, base: first }))];
}

function regrading(minutes) {
  const [file, lab] = [longRecording(minutes), findLab('05')];
  const run = () => {
    const path = file();
    return inProcess(async () => {
      if (!(await regrade(path, () => lab)).story.isFinished) throw new Error('The recording should pass every step.');
    });
  };
  const size = minutes === 10 ? { runs: 21, mostMs: 50 } : { runs: minutes > 100 ? 1 : 3, most: minutes / 10 };
  return { name: `in process: regrade ${minutes} minutes`, run, ...size };
}

function listCheck(pods) {
  const check = 'of: pods for deploy/web\neventually: self.all(p, ready(p)) && self.filter(p, ready(p)).size() < 0';
  const tape = new Tape().web();
  for (const ready of [false, true]) for (let pod = 0; pod < pods; pod += 1) tape.pod(`web-${pod}`, ready).web();
  const replay = () => {
    const grading = gradingOf(check);
    for (const entry of tape.entries) grading.apply(entry);
  };
  return { name: `in process: CEL on a list as ${pods} pods start`, runs: 3, run: () => inProcess(replay) };
}

const labs = course(200);
const home = veteranHome(labs);
const day = longRecording(24 * 60);
const [tenMinutes, ...crowds] = [longRecording(10), crowdedRecording(100), crowdedRecording(1000)];
const page = join(scratch, 'page.html');
const allPassed = '9 of 9 steps passed';
/** The most pods to sort and the longest history to search, on every pass. */
const heaviest = { ...defaultSettings, minReplicas: 50, maxReplicas: 50, window: 900 };

function onRecordings(name, words, expected) {
  const on = (label, file, more) => command(`${name}, ${label}`, [name, file, ...words], expected, more);
  const [short, small] = [on('10 minutes', tenMinutes), on('100 pods', crowds[0])];
  return [short, on('a day', day, { base: short, runs: 1 }), small, on('1000 pods', crowds[1], { base: small })];
}

export const cases = [
  bare,
  command('--help', ['--help'], 'Exit codes', { runs: 11, most: 4 }),
  command('list', ['list'], '05-scale-it', { runs: 11, most: 4 }),
  command('progress', ['progress'], 'rank', { runs: 11, most: 4 }),
  command("the TUI's first frame", [], 'finished', { measure: firstFrame, runs: 7, most: 10 }),
  command('lint', ['lint'], 'No problems', { runs: 5, mostMs: 1000 }),
  command('new', ['new', () => join(mkdtempSync(join(scratch, 'new-')), 'lab')], 'Wrote'),
  command('sim', ['sim'], 'Settings'),
  command('sim -o', ['sim', '-o', page], 'Wrote'),
  command('test 01 to 04 --wrong', ['test', '01', '02', '03', '04', '--wrong'], ' 0 failed'),
  command('list, 200 labs', ['list', labs], '299-', { home }),
  command('progress, 200 labs', ['progress'], '299-', { home }),
  command("the TUI's first frame, 200 labs", ['run', labs, '--yes'], 'of 200 finished', { measure: firstFrame, home }),
  command('lint, 200 labs', ['lint', labs], 'No problems in 200 labs'),
  ...onRecordings('grade', [], allPassed),
  ...onRecordings('report', ['-o', page], 'Wrote'),
  ...['json', 'yaml'].flatMap((format) =>
    growing([100, 1000, 10_000], (pods) => {
      const words = ['explain', '-f', savedObjects(pods, format), '--json'];
      return command(`explain -f, ${pods} pods in ${format}`, words, `"desiredReplicas": ${1.5 * pods}`);
    }),
  ),
  ...growing([10, 100, 1000], regrading),
  ...growing([100, 1000, 10_000], listCheck),
  { name: 'in process: the heaviest simulation', runs: 21, run: () => inProcess(() => simulate(heaviest)) },
];
