import { CORE_SCHEMA, type LoadOptions, loadAll, Type, YAMLException } from 'js-yaml';
import { messageOf } from '../support/errors.ts';

/** What is wrong with a text, in words that follow its name. */
export class Unreadable extends Error {}

const maxDepth = 100;
// The default schema would also turn timestamps into dates.
const merge = new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' });
const yamlOptions = { schema: CORE_SCHEMA.extend({ implicit: [merge] }), maxDepth } as LoadOptions;

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

/** Where the JSON value that opens at `start` ends. */
function endOfJson(text: string, start: number): number {
  let [depth, isInString] = [0, false];
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') {
      if (++depth > maxDepth) throw new Unreadable(`is nested deeper than the limit of ${maxDepth} levels`);
    } else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
  }
  throw new Unreadable(`is cut short: the JSON that opens on line ${lineAt(text, start)} never closes`);
}

/** Where YAML that starts at `start` ends: before JSON, or before output that was appended with no `---`. */
function endOfYaml(text: string, start: number): number {
  const marks = /^(?:---|apiVersion:|\{\s*")/gm;
  marks.lastIndex = start;
  let hasVersion = false;
  for (const { 0: mark, index } of text.matchAll(marks)) {
    if (mark.startsWith('{') || (hasVersion && mark !== '---')) return index;
    hasVersion = mark !== '---';
  }
  return text.length;
}

/** Kubernetes reads null as absent. The same walk stops aliases from making a little text into endless work. */
export function dropNulls(documents: unknown[], mostValues = Number.POSITIVE_INFINITY): void {
  const pending = [documents as unknown as Record<string, unknown>];
  for (let values = 0, node = pending.pop(); node; node = pending.pop()) {
    for (const key of Object.keys(node)) {
      const value = node[key];
      // A long text is many values' worth of work.
      values += 1 + (typeof value === 'string' ? value.length >> 4 : 0);
      if (values > mostValues) throw new Unreadable('has aliases that make more values than it has characters');
      if (value === null && !Array.isArray(node)) delete node[key];
      else if (value && typeof value === 'object') pending.push(value as Record<string, unknown>);
    }
  }
}

/** Every document in YAML, JSON, or several outputs of either that were written one after another. */
export function parseDocuments(text: string): unknown[] {
  const documents: unknown[] = [];
  const opensJson = /\s*(?:\[\s*)?\{\s*(?:"|$)/y;
  for (let start = 0, end = 0; start < text.length; start = end) {
    opensJson.lastIndex = start;
    const isJson = opensJson.test(text);
    end = (isJson ? endOfJson : endOfYaml)(text, start);
    try {
      if (isJson) documents.push(JSON.parse(text.slice(start, end)));
      else loadAll(text.slice(start, end), (document) => documents.push(document), yamlOptions);
    } catch (error) {
      if (!(error instanceof YAMLException))
        throw new Unreadable(`is not valid JSON (${messageOf(error).replace(/\s+/g, ' ')})`);
      const line = lineAt(text, start) + (error.mark?.line ?? 0);
      throw new Unreadable(`is cut short or is not valid YAML (line ${line}: ${error.reason})`);
    }
  }
  dropNulls(documents, text.length + 1);
  return documents.filter((document) => document !== null && document !== undefined);
}
