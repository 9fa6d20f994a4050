#!/usr/bin/env node
import { CommanderError } from 'commander';
import { remark, sayJson } from '../plain/output.ts';
import { ExplainedError, exitCodes, UsageError } from '../support/errors.ts';
import { createProgram } from './program.ts';

const words = process.argv.slice(2);
const namesNoCommand = words.length === 0 || (words[0]?.startsWith('-') && !['-h', '--help'].includes(words[0]));

function explained(error: unknown): ExplainedError {
  if (error instanceof ExplainedError) return error;
  if (error instanceof CommanderError) {
    return new UsageError(`${error.message.replace(/^error: /, '').replace(/\.?$/, '.')} See: scalelab --help`);
  }
  const { name, message, code, syscall, stack } = error as NodeJS.ErrnoException;
  if (name === 'AbortError') return new ExplainedError('Stopped before the end.', exitCodes.unfinished);
  const remedy = code === 'ENOSPC' || code === 'EDQUOT' ? 'Free some disk space' : 'Put that right';
  const text = syscall ? `${message}. ${remedy} and run the command again.` : `A fault in scalelab: ${stack ?? error}`;
  return new ExplainedError(text, exitCodes.environment);
}

// A reader that has gone, as with `| head`, is no reason to skip cleaning up.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await createProgram().parseAsync(namesNoCommand ? ['run', ...words] : words, { from: 'user' });
} catch (error) {
  if (!(error instanceof CommanderError && error.exitCode === 0)) {
    const { message, exitCode } = explained(error);
    remark(`scalelab: ${message}`);
    if (words.includes('--json')) sayJson({ error: message, exitCode });
    process.exitCode = exitCode;
  }
}
