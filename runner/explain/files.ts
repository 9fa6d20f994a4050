import { type Hpa, hpaKind, type KubeObject } from '../../graders/recording/objects.ts';
import { UsageError } from '../support/errors.ts';
import { readStandardInput, readTextFile } from '../support/text-file.ts';
import { chooseHpa, type Wanted } from './choose.ts';
import { parseDocuments, Unreadable } from './documents.ts';
import type { Snapshot } from './live.ts';
import { objectsIn } from './objects.ts';

/** Twice what 10,000 pods take as JSON. */
const limitMiB = 256;

const saveAll = 'kubectl get hpa,deploy,sts,pods,podmetrics -o yaml >snapshot.yaml';

const nameOf = (path: string): string => (path === '-' ? 'standard input' : path);

async function readSaved(path: string): Promise<KubeObject[]> {
  const text = path === '-' ? await readStandardInput(limitMiB) : readTextFile(path, limitMiB);
  try {
    if (/^\s*(NAME|NAMESPACE) +[A-Z]/.test(text)) throw new Unreadable("is kubectl's table, which lacks the details");
    if (/^\s*Name: {2}/.test(text)) throw new Unreadable('is from kubectl describe, which lacks the details');
    const documents = parseDocuments(text);
    if (documents.length === 0) throw new Unreadable('is empty');
    return documents.flatMap((document) => objectsIn(document));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new UsageError(`${nameOf(path)} ${error.message}. Save it with: ${saveAll}`);
  }
}

/** The objects in saved `kubectl get` output. Where one was saved twice, the later copy counts. */
export async function readFiles(paths: string[], wanted: Wanted): Promise<Snapshot> {
  const objects = new Map<unknown, KubeObject>();
  for (const path of new Set(paths)) {
    for (const object of await readSaved(path)) {
      const { name, namespace } = object.metadata;
      objects.set(name ? `${object.kind}/${namespace}/${name}` : object, object);
    }
  }
  const all = [...objects.values()];
  const hpas = all.filter((object) => object.kind === hpaKind) as Hpa[];
  return { objects: all, hpa: chooseHpa(hpas, wanted, paths.map(nameOf).join(', '), `Save it with: ${saveAll}`) };
}
