import fc from 'fast-check';
import { cleanup } from 'ink-testing-library';
import { afterEach, expect, test, vi } from 'vitest';
import { LabScreen } from '../../../runner/tui/screens/lab.tsx';
import { FakeAttempt, passed, spike, unmet } from '../../helpers/fake-attempt.ts';
import { expectSafeLines, hostileText } from '../../helpers/hostile.ts';
import { keys, mount, settle } from '../../helpers/ink.ts';
import { labOf, stepOf } from '../../helpers/labs.ts';

afterEach(cleanup);

async function open(attempt = new FakeAttempt(), columns = 80, rows = 24) {
  const onLeave = vi.fn();
  const lend = vi.fn(async () => {});
  const view = await mount(<LabScreen attempt={attempt} lend={lend} onLeave={onLeave} />, columns, rows);
  const shows = (text: string | RegExp) => vi.waitFor(() => expect(view.text()).toMatch(text), 10_000);
  return { ...view, attempt, onLeave, lend, shows, commands: () => attempt.runs.map((run) => run.command) };
}

const afterPassing = (count: number) => new FakeAttempt().grade(...Array(count).fill(passed));

test('nine steps, a lesson, a verdict and the charts share 80x24', async () => {
  const window = { seconds: 30, secondsLeft: 11.2 };
  const view = await open(afterPassing(7).update({ vitals: spike, window, totalXp: 75 }));
  expect(`\n${view.text()}`).toMatchInlineSnapshot(`
    "
     Title of 05-nine       embedded cluster · namespace hello  │  75 XP · Explorer
     ✓  ✓  ✓ app  ✓ hpa  ✓ load  ✓ scaled-up  ✓ bounded  [○ scaled-down]  ○ clean-up
    ─ Title of scaled-down ─────────────────────────────────── step 8 of 9 · 10 XP ─
     • scaled-down line 1.
     • scaled-down line 2.
     • scaled-down line 3.
     • scaled-down line 4.
     • scaled-down line 5.
     • scaled-down line 6.
     • scaled-down line 7.
     • scaled-down line 8.
     • scaled-down line 9.
    ─ ○ Your turn · window ████░░░░░░ 12 s left of 30 ────────────────── ↓ 25 more ─
     Expected  more pods
     Seen      one pod
     Next      send load
     [r] run solve scaled-down
    ─ CPU 121% · target 50% · 40 req/s ──── ─ █ Ready 3 · ░ desired 4 · max 4 ──────
     200%┤                     ▅▄▃▂▂▁         4┤╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌░░░░░░░░░░░░░
         │                     ███████▇▆▆▅▄    │                       ░░░░░░░░█████
         │                     ████████████    │                       ░░░░█████████
      50%┤╌╌╌╌╌╌╌╌╌▁▁▁▁▁▁▁▁▁▁▁▁████████████    │      ██████████████████████████████
     ↑↓ scroll  ←→ steps  1-2 look  e edit  s shell  c chart  m menu  ? keys  q quit"
  `);
});

test('a step that passes stays on screen until Enter', async () => {
  const view = await open();
  await view.press(keys.enter);
  expect(view.text()).toMatch(/\[○ cluster\].*Enter goes on once this step has passed/s);
  view.attempt.grade(passed, passed);
  await view.shows(/cluster line 1\..*✓ Passed, 10 XP earned.*\[Enter\] go on to Title of metrics/s);
  await view.press(keys.enter);
  expect(view.text()).toContain('[✓ metrics]');
  await view.press(keys.right, keys.right, keys.left);
  expect(view.text()).toContain('[○ app]');
});

test('while the cluster starts, the lesson is readable and nothing runs', async () => {
  const view = await open(new FakeAttempt().update({ preparing: { label: 'Installing etcd', fraction: 0.5 } }));
  expect(view.text()).toMatch(/cluster line 1\..*Installing etcd\n █{15}░{15} 50%/s);
  await view.press('r', '1', 's', 'e');
  expect(view.text()).toContain('once the cluster is ready');
  expect([view.commands(), view.lend.mock.calls]).toEqual([[], []]);
});

test.each([
  ['a resumed attempt moves to its first open step', true, [], '[○ hpa]'],
  ['a new attempt stays at its first lesson', false, [], '[✓ cluster]'],
  ['a learner who has moved stays there', true, [keys.right], '[✓ metrics]'],
])('once the cluster is ready, %s', async (_, resumed, pressed, expected) => {
  const view = await open(new FakeAttempt().update({ preparing: { label: 'Starting' } }));
  await view.press(...pressed);
  view.attempt.grade(passed, passed, passed).update({ preparing: undefined, resumed });
  await view.shows(expected);
});

test('the lesson scrolls, says how much is left, and ends with the ways to look', async () => {
  const view = await open();
  expect(view.text()).toContain('↓ 22 more');
  await view.press('jjj');
  expect(view.text()).toMatch(/↑ 3 more.*↓ 19 more/s);
  await view.press(keys.end);
  expect(view.text()).toContain('[2] watch cluster');
  expect(view.text()).not.toMatch(/↓ \d/);
  await view.press(keys.right);
  expect(view.text()).toContain('metrics line 1.');
});

test('r shows output beside the verdict, and a change to the cluster is never cut short unasked', async () => {
  const view = await open();
  await view.press('r');
  view.attempt.runs[0].onOutput('\u001B[2Jcreated\n');
  await view.shows(/running.*\$ solve cluster\n created\n.*Expected {2}more pods/s);
  await view.press(keys.right, '1');
  expect(view.text()).toContain('still running');
  expect([view.commands(), view.attempt.runs[0].signal?.aborted]).toEqual([['solve cluster'], false]);
  view.attempt.runs[0].exit(2);
  await view.shows('exit code 2');
  await view.press(keys.escape);
  await view.shows('metrics line 1.');
});

test('a watch is stopped by x, Ctrl-C, another command, another step or leaving', async () => {
  const view = await open(afterPassing(5));
  await view.press('r', 'x', '2', keys.ctrlC, '2', '1', keys.right, '2');
  expect(view.commands().slice(0, 2)).toEqual(['look at scaled-up', 'watch scaled-up']);
  expect(view.attempt.runs.map((run) => run.signal?.aborted)).toEqual([true, true, true, true, false]);
  expect(view.onLeave).not.toHaveBeenCalled();
  view.unmount();
  await settle();
  expect(view.attempt.runs[4].signal?.aborted).toBe(true);
});

test('endless output is followed, and only its end is kept', async () => {
  const view = await open();
  await view.press('2');
  for (let line = 0; line < 20_000; line++) view.attempt.runs[0].onOutput(`line ${line}\n`);
  await view.shows('line 19999');
  await view.press('\u001B[H');
  expect(view.text()).toMatch(/earlier output is not kept\)\n line 1\d{4}\n/);
});

test.each([
  ['pending', '○ Your turn', []],
  ['failed', '✗ Not passed', ['retry cluster']],
  ['inconclusive', '? Could not tell, through no fault of yours', ['retry cluster']],
] as const)('a %s step says so, and offers another try only if it needs one', async (status, headline, commands) => {
  const view = await open(new FakeAttempt().grade(unmet(status)));
  expect(view.text()).toContain(headline);
  expect(view.text().includes('[t] try again: retry cluster')).toBe(commands.length > 0);
  await view.press('t');
  expect(view.commands()).toEqual(commands);
});

test('pasted text is not taken for keys', async () => {
  const view = await open();
  await view.press('kubectl get rs -q\r');
  expect([view.commands(), view.lend.mock.calls, view.onLeave.mock.calls]).toEqual([[], [], []]);
});

test('a notice shows until a key is pressed, and so does the reason why an editor did not open', async () => {
  const view = await open(new FakeAttempt().update({ notice: 'Resumed.' }));
  expect(view.text()).toContain('Resumed.');
  view.lend.mockRejectedValue(new Error('Cannot find ed.'));
  await view.press('e');
  await view.shows('Cannot find ed.');
  await view.press(keys.down);
  expect(view.text()).not.toMatch(/Resumed|Cannot find/);
});

test('the last step leads to an open step or, once there is none, to the recap', async () => {
  const view = await open(afterPassing(9).grade(passed, unmet('failed')));
  await view.press(...Array(9).fill(keys.right), keys.enter);
  expect(view.text()).toContain('[✗ metrics]');
  view.attempt.grade(passed, passed).update({ totalXp: 180 });
  await view.shows('[✓ metrics]');
  await view.press(...Array(8).fill(keys.enter));
  expect(view.text()).toMatch(/What you learned.*Lab finished.*180 XP in all, and the rank of Apprentice/s);
  await view.press(keys.enter);
  expect(view.onLeave).toHaveBeenCalledWith('menu');
});

test('a large terminal names every step, and keeps the lesson above the output', async () => {
  const view = await open(new FakeAttempt().update({ vitals: spike }), 140, 50);
  await view.press('r');
  expect(view.text()).toMatch(/Esc shows the rest.*cluster line 1\..*○ Title of clean-up.*\$ solve cluster/s);
});

test('a change that cannot be seen draws nothing', async () => {
  const view = await open(new FakeAttempt().update({ vitals: spike }));
  const drawn = view.frames.length;
  view.attempt.grade(unmet('pending')).update({ vitals: [...spike] });
  await settle();
  expect(view.frames).toHaveLength(drawn);
  view.attempt.update({ totalXp: 5 });
  await settle();
  expect(view.frames).toHaveLength(drawn + 1);
});

test('whatever the text and the size, the frame fits and keeps the back end, the verdict and the keys', async () => {
  const size = fc.record({ columns: fc.integer({ min: 60, max: 160 }), rows: fc.integer({ min: 18, max: 50 }) });
  const stepCount = fc.integer({ min: 1, max: 60 });
  const property = fc.asyncProperty(hostileText, size, stepCount, async (text, { columns, rows }, length) => {
    const step = stepOf(text, { title: text, lesson: text, solution: text, retry: `re ${text}`, look: [text] });
    const lab = labOf('a', { title: text, steps: Array(length).fill(step) });
    const attempt = new FakeAttempt(lab, { namespace: text, notice: text, vitals: spike }).grade(unmet('failed', text));
    const view = await open(attempt, columns, rows);
    for (const key of ['r', '?', 'z']) {
      const lines = view.text().split('\n');
      expect(lines).toHaveLength(rows - 1);
      expectSafeLines(lines, columns);
      expect(view.text()).toMatch(/embedded cluster.*Not passed.*Expected.*q quit$/s);
      await view.press(key);
    }
    view.unmount();
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
