import { cleanup } from 'ink-testing-library';
import { afterEach, expect, test } from 'vitest';
import { findLab } from '../../../runner/course/course.ts';
import { LabScreen } from '../../../runner/tui/screens/lab.tsx';
import { FakeAttempt, passed, spike, unmet } from '../../helpers/fake-attempt.ts';
import { keys, mount, settle } from '../../helpers/ink.ts';
import { labOf, stepOf } from '../../helpers/labs.ts';

afterEach(cleanup);

const open = (attempt: FakeAttempt) => mount(<LabScreen attempt={attempt} lend={async () => {}} onLeave={() => {}} />);

function openAt(reference: string, id: string) {
  const lab = findLab(reference);
  const before = lab.steps.findIndex((step) => step.id === id);
  return open(new FakeAttempt(lab).grade(...Array(before).fill(passed)));
}

test('a quiz explains a wrong choice, and every option once it has passed', async () => {
  const view = await openAt('01', 'who');
  await view.press(keys.enter);
  expect(view.text()).toContain('Give your answer first');
  await view.press('a', keys.enter);
  expect(view.text()).toMatch(/▸ a\).*Not passed.*The ReplicaSet does that/s);
  await view.press(keys.down, keys.enter);
  expect(view.text()).toMatch(/✓ b\).*✗ d\).*vertical scaling.*Passed/s);
});

test('a prediction shows its working only once there is an answer, right or wrong', async () => {
  const view = await openAt('01', 'round');
  await view.press(keys.enter, '7', '9', '\u007F');
  expect(view.text()).not.toContain('ceil(7.2)');
  await view.press(keys.enter);
  expect(view.text()).toMatch(/ceil\(4 × 90 ÷ 50\) = ceil\(7.2\) = 8.*7 is rounded down/s);
  await view.press('8\r');
  expect(view.text()).toMatch(/ceil\(7.2\).*Passed/s);
});

test('the decision follows the request, and the charts follow a setting', async () => {
  const request = await openAt('02', 'grow');
  await request.press(keys.enter, keys.left, keys.left);
  expect(request.text()).toMatch(/meets the goal.*50m requested = 160%.*from 4 pods to 8/s);
  const sim = await openAt('04', 'try');
  await sim.press(keys.enter);
  expect(sim.text()).toContain('✗ Final backlog');
  await sim.press(keys.right, keys.enter);
  expect(sim.text()).toMatch(/✓ Final backlog.*Passed/s);
});

const explained = (attempt: FakeAttempt) =>
  Object.assign(attempt, {
    explain: () => ({ desiredReplicas: 1, headline: 'The headline', sections: [{ title: 'Sums', lines: ['1 + 1'] }] }),
  });

test('one line says why, and w opens the working', async () => {
  const view = await open(explained(new FakeAttempt(undefined, { secondsLeft: 65 })));
  expect(view.text()).toMatch(/1:05 left.*\[w\] The headline/s);
  await view.press('w');
  expect(view.text()).toMatch(/Sums\n • 1 \+ 1/);
});

test('a challenge gives nothing away unasked: hints come one by one, and the solution after a yes', async () => {
  const step = stepOf('secret-id', { title: 'Stuck', lesson: '', discreet: true, solution: 'secret fix' });
  const lab = labOf('case', { challenge: true, steps: [{ ...step, hints: [{ say: 'A nudge.', when: [] }] }] });
  const attempt = explained(new FakeAttempt(lab, { vitals: spike }).grade(unmet('failed', 'secret cause')));
  const view = await open(attempt);
  await view.press('r', 'w', 'n', 'y', 'h');
  expect(view.frames.join()).not.toMatch(/secret|headline|target 50%|✗/i);
  expect(view.text()).toContain('A nudge.');
  await view.press('h', 'h', 'h', 'n', 'r');
  expect(view.text()).toContain('Secret cause.');
  expect([view.text().includes('secret fix'), attempt.runs]).toEqual([false, []]);
  await view.press('h', 'y', 'r', 'w', 'y');
  expect([attempt.runs[0].command, view.text()]).toEqual(['secret fix', expect.stringContaining('The headline')]);
});

test('a resumed lab shows no step until it knows which, and no cross on those ahead', async () => {
  const attempt = new FakeAttempt(undefined, { resuming: true, preparing: { label: 'Starting' } });
  const view = await open(attempt);
  expect(view.text()).toContain('About 15 minutes, on a cluster');
  attempt.grade(passed, unmet('pending'), unmet('failed')).update({ resuming: false, resumed: true });
  await settle();
  expect(view.text()).toContain('[○ metrics]  ○ app');
  expect(view.frames.join()).not.toContain('cluster line');
});

test('Enter passes a skipped step, and the debrief comes before the recap', async () => {
  const skipped = { status: 'skipped', reason: 'skipped', seen: 'it needs kind', moving: false } as const;
  const attempt = new FakeAttempt(labOf('two'));
  const view = await open(attempt);
  attempt.grade(skipped, passed).update({ finished: true, debrief: 'It took a minute.' });
  await settle();
  await view.press(keys.enter, keys.enter);
  expect(view.text()).toMatch(/It took a minute.*What you learned/s);
});
