import { describe, expect, test } from 'vitest';
import type { Entry } from '../../graders/recording/entries.ts';
import { hide, kinds, outcome, passedIn, timings } from './lab.ts';
import { atPeak, Story, setUp } from './story.ts';

type Case = [what: string, expected: string, story: Story];
const cases = (step: string, table: Case[]) =>
  test.each(table)(`${step}, %s: %s`, (_, expected, story) => expect(outcome(story, step)).toBe(expected));
const three = ['up', 'bounded', 'down'];

describe.each(timings)('right answers at %j', (timing) => {
  const start = () => setUp({ timing });
  test.each<[string, Story]>([
    ['the solution', start().load().react()],
    ['load before the HPA', new Story({ timing }).app().load().wait(20).hpa().react()],
    ['a weak load, then a strong one', start().load({ rate: 3 }).calm().load().react()],
    ['a misdirected load first', start().load({ url: 'http://helo' }).wait(5).load().react()],
    ['after scaling by hand', start().scale(4).calm().load().react()],
    ['after a fall by hand', start().load().react().stop().scale(1).calm().calm().load().react()],
    ['after deleting the app', start().load().react().stop().deleteApp().calm().app().load().react()],
    [
      'a max corrected at the peak',
      start()
        .hpa({ max: 5 })
        .load()
        .react()
        .hpa()
        .wait(2 * timing.sync),
    ],
    ['a request changed at the peak', start().load().react().app({ request: 120 })],
  ])('%s', (_, story) => {
    expect(passedIn(story.stop().calm())).toEqual(expect.arrayContaining(three));
  });
});

cases('up', [
  ['no load', 'pending no-load', setUp()],
  ['no reading yet', 'pending no-reading-yet...', new Story().app().load().wait(2).hpa()],
  ['a change with no cause yet', 'pending rescaling...', setUp().scale(4, 'kube-controller-manager')],
  ['reacting', 'pending reacting...', setUp().load().wait(1)],
  ['by hand', 'failed by-hand', setUp().scale(4).load().react()],
  ['by the minimum', 'failed by-bounds', setUp().hpa({ min: 3 }).wait(2).hpa().wait(2)],
  [
    'as the controller, with no word from it',
    'inconclusive unattributed',
    setUp().scale(4, 'kube-controller-manager').wait(7),
  ],
  [
    'a lowered target, put back',
    'failed wrong-target',
    setUp().hpa({ cpu: 1 }).load({ rate: 2 }).react().hpa().wait(20),
  ],
  ['busy pods and no load', 'failed not-the-load', setUp().machine({ idleMillicores: 90 }).react()],
  ['started at max', 'failed no-room', new Story().app({ replicas: 4 }).hpa().load().react()],
  ['scaling up disabled', 'failed scale-up-disabled', setUp().hpa({ up: 'Disabled' }).load().react()],
  ['a weak load', 'failed load-too-weak', setUp().load({ rate: 3 }).wait(20)],
  [
    'a load that ended before the HPA came',
    'failed load-too-short',
    new Story().app().load().wait(20).stop().wait(9).hpa().react(),
  ],
  ['new pods never Ready', 'inconclusive pods-not-ready', setUp().machine({ mostReady: 1 }).load().wait(30)],
  [
    'no logs',
    'inconclusive load-unseen',
    setUp().machine({ logs: false }).load().react().machine({ logs: true }).wait(1),
  ],
  ['metrics down', 'inconclusive metrics-outage', setUp().machine({ metrics: false }).load().wait(30)],
  [
    'metrics down for the whole load',
    'inconclusive metrics-outage',
    setUp().machine({ metrics: false }).load().wait(30).stop().wait(9).machine({ metrics: true }).react(),
  ],
  ['a second generator just before the rise', 'passed', setUp().load().wait(2).load({ url: 'http://helo' }).react()],
]);

cases('bounded', [
  ['pinned', 'failed min-equals-max', setUp().hpa({ min: 4 }).load().react()],
  ['a max of 10', 'failed wrong-max', setUp().hpa({ max: 10 }).load().react()],
  ['put at max by hand', 'pending out-of-order', setUp().scale(4).load().react()],
  ['exactly max is wanted', 'failed load-too-weak', setUp().load({ rate: 18 }).wait(30)],
  ['a short load', 'failed load-too-short', setUp().load({ seconds: 1 }).wait(20)],
  ['a starved machine', 'inconclusive load-undelivered', setUp().machine({ delivered: 0.3 }).load().wait(30)],
  [
    'a starved machine and a short load',
    'inconclusive load-undelivered',
    setUp().machine({ delivered: 0.3 }).load({ seconds: 8 }).wait(30),
  ],
  [
    'requests stop arriving',
    'inconclusive load-lost',
    setUp().machine({ delivered: 0.3 }).load().wait(5).machine({ delivered: 0 }).wait(25),
  ],
  ['a stopped controller', 'inconclusive load-undelivered', setUp().machine({ controller: false }).load().wait(30)],
]);

cases('down', [
  ['under load', 'pending loaded...', atPeak()],
  ['in the window', 'pending in-window...', atPeak().stop().wait(20)],
  ['before any rise', 'pending out-of-order', setUp().load({ rate: 3, seconds: 9 }).calm()],
  ['by hand', 'failed by-hand', atPeak().stop().deleteHpa().scale(1)],
  ['by hand, with the HPA there', 'failed by-hand', atPeak().stop().scale(1).calm()],
  ['by the maximum', 'failed by-bounds', atPeak().stop().hpa({ max: 1 }).wait(1).hpa().calm()],
  ['to 0', 'failed zero-replicas', atPeak().scale(0)],
  ['deleted', 'failed workload-deleted', atPeak().deleteApp()],
  ['deleted and made again', 'failed workload-deleted', atPeak().stop().wait(5).deleteApp().app().calm()],
  ['a window of 0, put back', 'failed wrong-window', atPeak().hpa({ window: 0 }).stop().react().hpa().calm()],
  [
    'the window emptied while min held the count',
    'failed too-early',
    atPeak().stop().react().hpa({ window: 0, min: 4, max: 5 }).wait(1).hpa().calm(),
  ],
  ['a raised target, put back', 'failed wrong-target', atPeak().hpa({ cpu: 900 }).wait(35).stop().calm().hpa().wait(2)],
  ['a raised request', 'failed request-changed', atPeak().app({ request: 2000 }).calm().stop().calm()],
  ['pods that never idle', 'failed never-idle', atPeak().machine({ idleMillicores: 50 }).stop().wait(70)],
  ['a stopped controller', 'inconclusive too-late', atPeak().stop().wait(1).machine({ controller: false }).wait(70)],
  [
    'pods that went unready',
    'inconclusive not-the-metric',
    atPeak().machine({ mostReady: 1, idleMillicores: 60 }).stop().calm(),
  ],
]);

cases('down alone', [['never up', 'pending never-up', setUp().load({ rate: 3, seconds: 9 }).calm()]]);

const isKind = (entry: Entry, kind: string) => 'object' in entry && entry.object.kind === kind;

test("the last fall counts when the Deployment's deletion overtakes the HPA's account of it", () => {
  const story = atPeak().stop();
  while (outcome(story, 'down') !== 'passed' && story.entries.length < 500) story.wait(1);
  const status = story.entries.pop() as Entry;
  expect(isKind(status, 'HorizontalPodAutoscaler')).toBe(true);
  story.deleteApp().entries.push(status);
  expect(outcome(story, 'down')).toBe('passed');
});

test("a rise counts when it comes before the pod's second report", () => {
  const { timing, entries } = setUp().load().wait(3).stop().wait(1);
  const reports: Entry[] = entries.filter((entry) => entry.type === 'report' && entry.report.role === 'web');
  const early = reports.slice(0, -1);
  expect(outcome({ timing, entries: entries.filter((entry) => !early.includes(entry)) }, 'up')).toBe('passed');
});

describe('gaps', () => {
  const closed = (before: Story, meanwhile: (story: Story) => Story, after: (story: Story) => Story) => {
    const from = before.entries.length;
    const to = meanwhile(before).entries.length;
    return hide(after(before), from, to);
  };
  const idle = (story: Story) => story.wait(5);
  const finish = (story: Story) => story.wait(3).stop().calm();
  const wholeCycle = (story: Story) => finish(story.load().react());

  test('one before the load or at the peak costs nothing', () => {
    expect(outcome(closed(setUp(), idle, wholeCycle), 'down')).toBe('passed');
    expect(outcome(closed(atPeak(), idle, finish), 'down')).toBe('passed');
  });

  test('one that hides the rise or the fall is inconclusive', () => {
    expect(outcome(closed(setUp().load(), idle, idle), 'up')).toBe('inconclusive unattributed');
    expect(outcome(closed(setUp().load(), finish, idle), 'up')).toBe('inconclusive gap');
    expect(outcome(closed(atPeak(), finish, idle), 'down')).toBe('inconclusive gap');
  });

  test('a cluster that stays out of sight is not waited for without end', () => {
    const lost = () => new Story().see({ type: 'gap', kinds, reason: 'refused' });
    expect(outcome(lost().wait(30), 'up')).toBe('inconclusive gap...');
    expect(outcome(lost().wait(70), 'up')).toBe('inconclusive gap');
  });
});
