import { kindKey } from '../../recording/kinds.ts';
import { hpaKind, type LabelSelector } from '../../recording/objects.ts';

/** What `of` names. */
export interface Reference {
  text: string;
  kind: string;
  isList: boolean;
  name?: string;
  selector?: LabelSelector;
  /** The workload whose HPA, or whose pods, are meant. */
  workload?: { kind: string; name: string };
}

const kind = '([a-z][a-z0-9.-]*)';
const name = '([^\\s/]+)';
const syntax = new RegExp(`^${kind}(?:/${name}| for ${kind}/${name}| (?:-l|--selector)[ =](.+))?$`, 'i');
const namespaceFlag = / (?:-n|--namespace)[ =]([a-z0-9-]+)(?= |$)/;
const term = /^(!?) ?([\w./-]+)(?: ?(==|=|!=) ?([\w.-]*)| (in|notin) ?\(([\w., -]+)\))?$/;

function parseSelector(text: string): LabelSelector {
  const terms = text.replace(/^(['"])(.*)\1$/, '$2').split(/,(?![^(]*\))/);
  const matchExpressions = terms.map((part) => {
    const [, not, key, sign, value, set, members] = term.exec(part.trim()) ?? [];
    if (!key || (not && (sign || set))) throw new Error(`"${part}" is not a label selector. Write one like app=web`);
    if (!sign && !set) return { key, operator: not ? 'DoesNotExist' : 'Exists' };
    const values = (value ?? members ?? '').split(',').map((member) => member.trim());
    return { key, operator: sign === '!=' || set === 'notin' ? 'NotIn' : 'In', values };
  });
  return { matchExpressions };
}

/** Throws an error that says what is wrong with the text. */
export function parseReference(written: string): Reference {
  const text = written.trim().replace(/\s+/g, ' ');
  const namespace = namespaceFlag.exec(text)?.[1];
  const [, type, name, ownerType, owner, labels] = syntax.exec(text.replace(namespaceFlag, '')) ?? [];
  if (!type) throw new Error('write deployment/web, pods, pods -l app=web, or hpa for deployment/web');
  const common = { text, kind: kindKey(type, namespace) };
  if (name) return { ...common, isList: false, name: name.toLowerCase() };
  if (!ownerType || !owner) return { ...common, isList: true, selector: labels ? parseSelector(labels) : undefined };
  if (![hpaKind, 'Pod'].includes(kindKey(type))) throw new Error('only hpa and pods can come before "for"');
  const workload = { kind: kindKey(ownerType, namespace), name: owner.toLowerCase() };
  return { ...common, isList: kindKey(type) === 'Pod', workload };
}
