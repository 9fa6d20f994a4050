import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { labProgress, readProgress, updateProgress } from '../../../runner/progress/store.ts';
import { award, totalXp } from '../../../runner/progress/xp.ts';
import { EnvironmentError, UsageError } from '../../../runner/support/errors.ts';
import { bundle } from '../../helpers/bundle.ts';
import { labOf, stepOf } from '../../helpers/labs.ts';
import { buildEarner, killRepeatedly, redate } from './kills.ts';

let home: string;
let file: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'scalelab-progress-'));
  file = join(home, 'progress.json');
  vi.stubEnv('SCALELAB_HOME', home);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

const passOne = () => updateProgress((progress) => award(progress, labOf('a'), ['one']));

test('a home that does not exist yet reads as empty, and is made by the first change', async () => {
  vi.stubEnv('SCALELAB_HOME', join(home, 'new', 'home'));
  expect(readProgress()).toEqual({ format: 1, labs: {} });
  expect(await passOne()).toEqual(readProgress());
  expect(readProgress().labs).toEqual({ a: { earned: { one: 10 }, attempts: [] } });
});

test.each(['constructor', '__proto__', 'toString'])('%s is an id like any other', async (id) => {
  await passOne();
  expect(readProgress().labs[id]).toBeUndefined();
  await updateProgress((progress) => labProgress(progress, id));
  await updateProgress((progress) => award(progress, labOf(id, { steps: [stepOf(id), stepOf('b')] }), [id]));
  expect(totalXp(readProgress())).toBe(20);
});

test('a BOM and CRLF change nothing', async () => {
  const saved = await passOne();
  writeFileSync(file, `\uFEFF${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`);
  expect(readProgress()).toEqual(saved);
});

test.each([
  ['', /is damaged/],
  ['{"format":1,"labs":{"a":', /is damaged/],
  ['null', /is damaged/],
  ['{"format":1,"labs":[]}', /is damaged/],
  ['{"format":1,"labs":{"a":{"earned":{"one":"10"},"attempts":[]}}}', /lab "a"/],
  ['{"format":1,"labs":{"a":{"earned":{},"attempts":[{}]}}}', /lab "a"/],
  ['{"format":2}', /newer scalelab/],
])('%j is reported and kept', async (text, message) => {
  writeFileSync(file, text);
  expect(readProgress).toThrow(message);
  await expect(passOne()).rejects.toThrow(UsageError);
  expect(readFileSync(file, 'utf8')).toBe(text);
});

test('a file that cannot be read is not taken for an empty one', () => {
  mkdirSync(file);
  expect(readProgress).toThrow(EnvironmentError);
});

test('processes that write at once lose nothing', async () => {
  const program = await bundle(
    `import { labProgress, updateProgress } from './runner/progress/store.ts';
     for (let i = 0; i < 10; i++) await updateProgress((p) => { labProgress(p, 'a').earned[process.pid + '-' + i] = 1; });`,
    home,
  );
  await Promise.all([1, 2, 3].map(() => execa(process.execPath, [program])));
  expect(totalXp(readProgress())).toBe(30);
});

test('a write that only partly fits is an error, and keeps the old file', async () => {
  const saved = await passOne();
  const program = await bundle(
    `import { labProgress, updateProgress } from './runner/progress/store.ts';
     import 'atomically';
     process.removeAllListeners('SIGXFSZ').on('SIGXFSZ', () => {});
     await updateProgress((p) => labProgress(p, 'x'.repeat(9000))).catch((e) => console.log(e.exitCode, e.message));`,
    home,
  );
  // A limit on file size cuts a write short just as a full disk does, once nothing acts on its signal.
  const { stdout } = await execa('sh', ['-c', 'ulimit -f 2; exec "$0" "$1"', process.execPath, program]);
  expect(stdout).toMatch(/^3 Cannot save .*progress\.json.*Free some disk space/);
  expect(readProgress()).toEqual(saved);
});

test('kills around writes lose and double nothing, and leave nothing behind', async () => {
  await killRepeatedly(await buildEarner(home), home, 'killed', [0, 3, 7, 12, 20], true);
  writeFileSync(`${file}.tmp-1234567890abcdef`, '{"format":');
  await passOne();
  expect(readdirSync(home).sort()).toEqual(['program.mjs', 'progress.json']);
});

// A first save misses its draft at the rename, and a later one already when it copies the file's mode.
test.each(['first', 'later'])(
  'a %s save that is suspended until its lock is stale overwrites nothing',
  async (save) => {
    if (save === 'later') await updateProgress(() => {});
    const program = await bundle(
      `import { existsSync, writeSync } from 'node:fs';
     import { labProgress, updateProgress } from './runner/progress/store.ts';
     await updateProgress((progress) => {
       labProgress(progress, 'sleeper').earned.one = 1;
       writeSync(1, 'asleep');
       while (!existsSync(process.argv[2])) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
     });`,
      home,
    );
    const sleeper = execa(process.execPath, [program, join(home, 'wake')]);
    await once(sleeper.stdout, 'data');
    redate(`${file}.lock`, -60);
    await passOne();
    writeFileSync(join(home, 'wake'), '');
    await sleeper;
    expect(totalXp(readProgress())).toBe(11);
  },
);

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('a %s that is caught in mid-write loses nothing', async (signal) => {
  await passOne();
  const program = await bundle(
    `import { labProgress, updateProgress } from './runner/progress/store.ts';
     let isSent = false;
     process.on('${signal}', () => {});
     await updateProgress((progress) => {
       isSent ||= process.kill(process.pid, '${signal}');
       labProgress(progress, 'b').earned.one = 1;
     });`,
    home,
  );
  await execa(process.execPath, [program]);
  expect(totalXp(readProgress())).toBe(11);
});

test('a lock that was left before the clock was set back does not block', async () => {
  mkdirSync(`${file}.lock`);
  redate(`${file}.lock`, 3600);
  expect(totalXp(await passOne())).toBe(10);
});
