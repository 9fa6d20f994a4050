import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRecording, resumeRecording } from '../../../runner/recorder/read-recording.ts';
import { UsageError } from '../../../runner/support/errors.ts';
import { scratchDir } from '../../helpers/cli.ts';
import { entries, fixtureText, header, jsonLines } from '../../helpers/recordings.ts';

async function read(content: string | Buffer, path = join(scratchDir(), 'run.jsonl')) {
  writeFileSync(path, content);
  const lines: unknown[] = [];
  const keep = (line: unknown) => void lines.push(line);
  return { lines, ...(await readRecording(path, { header: keep, entry: keep }, 'Advice.')) };
}

const answer = { t: 5, type: 'answer', step: 'one', answer: 'é 日本語 [{"' };
const short = jsonLines([header, { t: 1, type: 'tick' }, answer]);
const forms: Record<string, (text: string) => string | Buffer> = {
  'as written': (text) => text,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'with a BOM': (text) => `\uFEFF${text}`,
  'in UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'in big-endian UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  'with blank lines': (text) => `\n${text.replaceAll('\n', '\n \n')}`,
  'with no final newline': (text) => text.trimEnd(),
};

test.each(Object.entries(forms))('a recording %s opens whole', async (_, save) => {
  expect(await read(save(fixtureText))).toMatchObject({ lines: [header, ...entries], cutLine: undefined });
});

test.each([
  ...Object.entries(forms),
  ['cut in mid-line', (text: string) => `${text}{"t":6,"ty`],
  ['that ends in zeros', (text: string) => `${text}\0\0\0`],
])('a recording %s can be carried on', async (_, save) => {
  const path = join(scratchDir(), 'run.jsonl');
  writeFileSync(path, save(short));
  const size = await resumeRecording(path, { header() {}, entry() {} });
  const more = { t: 9, type: 'tick' };
  const resumed = Buffer.concat([readFileSync(path).subarray(0, size), Buffer.from(jsonLines([more]))]);
  expect((await read(resumed)).lines.slice(1)).toEqual([{ t: 1, type: 'tick' }, answer, more]);
});

test('a recording cut at any byte gives its whole lines, and names a cut one', async () => {
  const bytes = Buffer.from(short);
  const path = join(scratchDir(), 'run.jsonl');
  for (let size = 0; size <= bytes.length; size += 1) {
    const whole = bytes.subarray(0, size + 1).filter((byte) => byte === 10).length;
    const isClean = size === 0 || bytes[size] === 10 || bytes[size - 1] === 10;
    const { lines, cutLine } = await read(bytes.subarray(0, size), path);
    expect([lines.length, cutLine], `${size} bytes`).toEqual([whole, isClean ? undefined : whole + 1]);
  }
});

test.each([
  ['damage', `${short}{"t":\n${jsonLines([answer])}`, /run\.jsonl:4 .*not JSON\. Advice/],
  ['another kind of file', 'format: 1\n', /:1 .*not JSON/],
  ['no header', jsonLines([answer]), /:1 .*does not start with a header/],
  ['another format', jsonLines([{ ...header, format: 2 }]), /:1 is in format 2, and this scalelab reads format 1/],
  ['a damaged header', jsonLines([{ ...header, timing: null }]), /:1 .*timing/],
  ['time running backwards', `${short}\n{"t":4,"type":"tick"}\n`, /:5 .*time runs backwards, from 5 to 4 ms/],
  ['a time that is no number', `${short}{"t":"6","type":"tick"}\n`, /:4 .*t: /],
  ['an unknown entry', `${short}{"t":6,"type":"constructor"}\n`, /:4 .*no known type/],
  ['an object with no name', `${short}{"t":6,"type":"put","object":{"kind":"Pod"}}\n`, /:4 .*object\.metadata/],
  ['two recordings joined', short + short, /:4 .*a second recording/],
  ['deep nesting', `${short}{"a":${'['.repeat(100)}`, /:4 .*limit of 100 levels/],
  ['a crowded line', `${short}{"a":[${'{},'.repeat(600_000)}0]}`, /:4 .*limit of 1,000,000 items/],
  ['a bad item', `${short}{"t":6,"type":"gap","reason":"","kinds":["Pod",1,2]}`, /:4 .*kinds\.1: .*expected string/],
  ['an endless line', `${short}{"a":"${'x'.repeat(17 * 2 ** 20)}`, /:4 .*limit of 16 MiB/],
])('%s is refused with its line', async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('whatever is spliced into a recording, it is read or refused as bad input', async () => {
  const path = join(scratchDir(), 'run.jsonl');
  const junk = fc.oneof(fc.json(), fc.string({ unit: 'binary' }), fc.constantFrom('\n', '"', '\\', 'null\n'));
  const property = fc.asyncProperty(fc.nat(short.length), fc.nat(20), junk, async (at, lost, text) => {
    const outcome = await read(short.slice(0, at) + text + short.slice(at + lost), path).catch((error) => error);
    if (outcome instanceof Error)
      expect([outcome instanceof UsageError, outcome.message]).toEqual([
        true,
        expect.stringMatching(/run\.jsonl:\d+ /),
      ]);
    else expect(outcome.lines.slice(1).every(({ t }) => t >= 0)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
