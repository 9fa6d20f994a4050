import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import type { Problem } from '../problem.ts';
import { placeholder } from '../read/placeholders.ts';
import type { Source } from '../read/source.ts';
import { excessIn, syntaxProblem } from '../read/yaml.ts';
import { metricsServerFaults } from './metrics-server.ts';

const limitMiB = 8;
/** Enough for an operator's bundle of CRDs. */
const limits = { depth: 100, entries: 500_000, characters: limitMiB * 2 ** 20 };

function* problemsIn(source: Source, file: string): Iterable<Problem> {
  const text = source.read(file, limitMiB);
  const use = [...text.matchAll(placeholder)].find(([, key = '']) => Object.hasOwn(source.placeholders.values, key));
  if (use) yield source.problemIn(file, use.index, `${use[0]} is not filled in manifests`, 'write the value itself');
  let documents: unknown[];
  try {
    documents = loadAll(text);
  } catch (error) {
    return yield syntaxProblem(join(source.dir, file), error);
  }
  const excess = excessIn(documents, limits);
  if (excess) return yield source.problemIn(file, 0, excess, 'use fewer aliases, or split the file');
  for (const { word, message, suggestion } of metricsServerFaults(documents)) {
    yield source.problemIn(file, text.lastIndexOf(word), message, suggestion);
  }
}

/** Helm's templates are not YAML until they are rendered. */
export function* manifests(source: Source): Iterable<Problem> {
  for (const file of source.files) {
    if (/\.ya?ml$/i.test(file) && !/^lab\.yaml$|(^|\/)templates\//.test(file)) yield* problemsIn(source, file);
  }
}
