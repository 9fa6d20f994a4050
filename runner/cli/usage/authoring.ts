import { json } from '../options.ts';
import type { Declare } from './declare.ts';

export function authoring(add: Declare): void {
  add(
    'new <PATH>',
    'start a lab of your own in this folder',
    [json()],
    async () => (await import('../commands/new.ts')).newLab,
  );
  add(
    'lint [LAB...]',
    'find every problem in labs, without a cluster',
    [json()],
    async () => (await import('../commands/lint.ts')).lint,
  );
  add(
    'schema',
    "print lab.yaml's JSON Schema, for editors",
    [json()],
    async () => (await import('../commands/schema.ts')).schema,
  );
}
