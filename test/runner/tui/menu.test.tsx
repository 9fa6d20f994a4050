import { cleanup } from 'ink-testing-library';
import { afterEach, expect, test, vi } from 'vitest';
import { emptyProgress, labProgress } from '../../../runner/progress/format.ts';
import { award } from '../../../runner/progress/xp.ts';
import { Menu } from '../../../runner/tui/screens/menu.tsx';
import { keys, mount } from '../../helpers/ink.ts';
import { labOf } from '../../helpers/labs.ts';

afterEach(cleanup);

const labs = Array.from({ length: 200 }, (_, index) => labOf(`${index + 1}-lab`, { needsCluster: index > 0 }));
const attempt = (startedAt: string) => ({ startedAt, recording: '', backend: '', namespace: '', clusterId: '' });

test('a row gives length, cluster and XP, and the first unfinished lab is chosen', async () => {
  const progress = emptyProgress();
  award(progress, labs[0], ['one', 'two']);
  const view = await mount(<Menu labs={labs} progress={progress} onChoose={() => {}} />);
  expect(view.text()).toMatch(/60 XP · Explorer/);
  expect(view.text()).toMatch(/✓ 1 {2}Title of 1-lab +15 min +no cluster +60 of 60 XP/);
  expect(view.text()).toMatch(/▸ ○ 2 {2}Title of 2-lab +15 min +cluster +0 of 110 XP/);
  expect(view.text()).toContain('Goal of 2-lab.');
  expect(view.text()).toContain('↓ 184 more');
  expect(view.text().split('\n')).toHaveLength(23);
});

test('the lab in progress is chosen, however far down', async () => {
  const progress = emptyProgress();
  labProgress(progress, '3-lab').attempts.push(attempt('2030-01-01T00:00:00Z'));
  labProgress(progress, '150-lab').attempts.push(attempt('2030-01-02T00:00:00Z'));
  const onChoose = vi.fn();
  const view = await mount(<Menu labs={labs} progress={progress} onChoose={onChoose} />);
  expect(view.text()).toMatch(/▸ ● 150 .*Enter resume/s);
  await view.press(keys.end, keys.down, keys.up, keys.enter, 'q');
  expect(onChoose.mock.calls).toEqual([[labs[198]], []]);
});
