import { hpaKind, type KubeObject } from '../../graders/recording/objects.ts';
import { Unreadable } from './documents.ts';
import { upgraded } from './old-hpa.ts';
import { shapes } from './shapes.ts';

interface Document {
  apiVersion?: unknown;
  kind?: unknown;
  items?: unknown;
  message?: unknown;
  metadata?: { name?: unknown; continue?: unknown };
}

const kinds = new Map(Object.keys(shapes).map((kind) => [kind.toLowerCase(), kind]));

function checked(document: Document, kind: string): KubeObject {
  const name = typeof document.metadata?.name === 'string' ? `${kind} ${document.metadata.name}` : kind;
  let current: object;
  try {
    current = kind === hpaKind ? upgraded(document) : document;
  } catch {
    throw new Unreadable(`has the ${name} with damaged metrics or autoscaling annotations`);
  }
  const { data, error } = shapes[kind]?.safeParse(current) ?? {};
  if (data) return { metadata: { name: '' }, ...data, kind };
  const { path = [], message = '' } = error?.issues[0] ?? {};
  const cause = message.endsWith('received undefined') ? 'it is missing' : message.replace('Invalid input: ', '');
  throw new Unreadable(`has the ${name} cut short or damaged at ${path.join('.')} (${cause})`);
}

function notAnObject(document: unknown): Unreadable {
  // kubectl prints a list's kind after its items.
  if ((document as Document | null)?.items) return new Unreadable('is cut short: its list has no kind');
  return new Unreadable('holds something that is not a Kubernetes object');
}

/** The objects that bear on an HPA, out of their lists and checked. The items of a typed list take its kind and version. */
export function objectsIn(document: unknown, listed: Document = {}, depth = 0): KubeObject[] {
  if (depth > 8) throw new Unreadable('has lists inside lists deeper than the limit of 8');
  if (Array.isArray(document)) return document.flatMap((item) => objectsIn(item, listed, depth + 1));
  if (!document || typeof document !== 'object') throw notAnObject(document);
  const typed: Document = { ...listed, ...document };
  const { apiVersion, kind, items = [], message, metadata } = typed;
  if (typeof kind !== 'string' || kind === '') throw notAnObject(document);
  if (kind === 'Status') throw new Unreadable(`holds an error from the cluster (${JSON.stringify(message)})`);
  const known = kinds.get(kind.toLowerCase());
  if (known) return [checked(typed, known)];
  if (/list$/i.test(kind)) {
    if (metadata?.continue) throw new Unreadable('is cut short: it is one page of a longer list');
    return objectsIn(items, { apiVersion, kind: kind.slice(0, -4) }, depth);
  }
  if ('items' in document) throw new Unreadable(`is cut short: its list has the kind "${kind}"`);
  return [];
}
