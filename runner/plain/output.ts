import type { Activity, ReportActivity } from '../support/activity.ts';
import { printable } from '../support/printable.ts';

const barWidth = 24;
const clearLine = '\r\u001B[K';
let isBarShown = false;

/** GitHub's runner obeys a log line that starts with `::`, or that holds `##[` anywhere. */
function inert(text: string): string {
  return process.env.GITHUB_ACTIONS ? text.replace(/^([^\S\n]*:):/gm, '$1 :').replaceAll('##[', '## [') : text;
}

function write(stream: NodeJS.WriteStream, text: string): void {
  if (isBarShown) process.stderr.write(clearLine);
  isBarShown = false;
  stream.write(inert(printable(text)));
}

/** A line of the result. */
export const say = (line = ''): void => write(process.stdout, `${line}\n`);

/** Text beside the result, which `--json` and pipes never see. */
export const relay = (text: string): void => write(process.stderr, text);
export const remark = (line: string): void => relay(`${line}\n`);

export function sayJson(document: unknown): void {
  write(process.stderr, '');
  // JSON escapes C0 controls, and a terminal obeys the C1 ones too, as GitHub's runner does `##[`.
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(`${JSON.stringify(document, null, 2).replace(/[\u007F-\u009F]|#(?=#\[)/g, escaped)}\n`);
}

/** Shows slow work on stderr: as a moving bar in a terminal, and otherwise as one line for each stage. */
export function activityReporter(): ReportActivity {
  const said = new Set<string>();
  return ({ label, fraction }: Activity): void => {
    if (fraction !== undefined && process.stderr.isTTY) {
      const bar = '█'.repeat(Math.round(fraction * barWidth)).padEnd(barWidth, '░');
      const line = `${bar} ${Math.round(fraction * 100)}% ${printable(label)}`;
      process.stderr.write(clearLine + line.slice(0, (process.stderr.columns || 80) - 1));
      isBarShown = true;
    } else if (!said.has(label)) {
      said.add(label);
      remark(`${label}…`);
    }
  };
}
