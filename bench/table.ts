import { availableParallelism, cpus, loadavg } from 'node:os';

/** Prints rows as a Markdown table, the first as its head, and then names the machine. */
export function printTable(rows: string[][]): void {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  const rule = widths.map((width) => '-'.repeat(width));
  for (const row of rows.toSpliced(1, 0, rule)) {
    console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`);
  }
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, load average ${loadavg()[0]?.toFixed(1)}`;
  console.log(`\nNode ${process.versions.node} on ${machine}.`);
}
