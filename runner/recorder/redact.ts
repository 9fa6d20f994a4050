import type { KubeObject } from '../../graders/recording/objects.ts';

const hidden = '[redacted]';
const words =
  'passw(?:or)?d|passphrase|secret|token|credentials?|authorization|cookie|(?:api|access|private|secret|client|license|signing|encryption)[-_.]?key(?:[-_.]?data)?';
/** A field such as `password` or `apiKey`, and not `secretName`. */
const secretField = new RegExp(`(?:${words}|(?:^|[-_.])(?:pass|pwd)|[-_.]key)$`, 'i');
/** A variable or a header, where `TOKEN_FOR_CI` and `KEY` count too. */
const secretVariable = new RegExp(`${words}|(?:^|[-_.])(?:pass|pwd|key|auth|dsn)(?:$|[-_.])`, 'i');
const secretFlag = new RegExp(`^--?[\\w.-]{0,40}(?:${words})$`, 'i');
const secretsInText: [RegExp, string][] = [
  [/-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[\s\S]*/g, hidden],
  [/(:\/\/)[^\s/@]{1,500}@/g, `$1${hidden}@`],
  [/\b(Bearer|Basic) [\w.~+/=-]{8,}/g, `$1 ${hidden}`],
  [/(?<![\w-])eyJ[\w-]{8,}\.[\w-]+\.[\w-]*/g, hidden],
  [
    new RegExp(`((?:${words})["']?(?:=|: ?| = )|--[\\w-]{0,40}(?:${words}) )(?:"[^"\\n]*"|'[^'\\n]*'|[^\\s&]+)`, 'gi'),
    `$1${hidden}`,
  ],
];
/** These decide which objects belong together, and the API limits them to short plain words. */
const labelFields = new Set(['labels', 'matchLabels', 'selector', 'nodeSelector']);
/** Annotations in which tools keep a whole earlier copy of the object. */
const copyAnnotation = /last-applied|\/original$|\/applied$/;

/** A copy of JSON without what looks like a credential. */
export function redacted<T>(value: T): T {
  if (typeof value === 'string') {
    return secretsInText.reduce<string>((text, [pattern, mask]) => text.replace(pattern, mask), value) as T;
  }
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const followsFlag = (index: number): boolean =>
      typeof value[index - 1] === 'string' && secretFlag.test(value[index - 1]);
    return value.map((item, index) => (followsFlag(index) ? hidden : redacted(item))) as T;
  }
  const { name } = value as { name?: unknown };
  const field = ([key, part]: [string, unknown]): [string, unknown] => {
    const isSecret = key === 'value' ? typeof name === 'string' && secretVariable.test(name) : secretField.test(key);
    if (isSecret && typeof part === 'string') return [key, hidden];
    return [key, labelFields.has(key) ? part : redacted(part)];
  };
  return Object.fromEntries(Object.entries(value).map(field)) as T;
}

/** An object without its secrets, or the bookkeeping that would fill a recording. Who owns the replica count stays. */
export function recordable(object: KubeObject): KubeObject {
  const { managedFields = [], annotations, ...metadata } = object.metadata;
  if (object.kind === 'Secret') {
    const { apiVersion, kind, type, immutable } = object as KubeObject & { type?: string; immutable?: boolean };
    return { apiVersion, kind, metadata, ...(type && { type }), ...(immutable && { immutable }) };
  }
  const kept = Object.fromEntries(Object.entries(annotations ?? {}).filter(([key]) => !copyAnnotation.test(key)));
  const owners = managedFields
    .filter((entry) => entry.fieldsV1?.['f:spec']?.['f:replicas'])
    .map(({ manager, subresource }) => ({ manager, subresource, fieldsV1: { 'f:spec': { 'f:replicas': {} } } }));
  const { binaryData, ...rest } = object as KubeObject & { binaryData?: object };
  return redacted({
    ...rest,
    ...(binaryData && { binaryData: Object.fromEntries(Object.keys(binaryData).map((key) => [key, hidden])) }),
    metadata: { ...metadata, ...(annotations && { annotations: kept }), ...(owners[0] && { managedFields: owners }) },
  });
}
