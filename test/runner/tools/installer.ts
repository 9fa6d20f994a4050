// A process that installs the tools named on its command line, and prints each report as a line of JSON.
import { ensureTools, type ToolName } from '../../../runner/tools/install.ts';

const print = (value: object) => console.log(JSON.stringify(value));
const interrupt = new AbortController();
process.on('SIGINT', () => interrupt.abort());

await ensureTools(process.argv.slice(2) as ToolName[], print, interrupt.signal).then(
  (paths) => print({ paths }),
  (error) => print({ error: error.message, name: error.name, exitCode: error.exitCode }),
);
