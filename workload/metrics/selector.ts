type Labels = Record<string, string>;

const term =
  /^(?<not>!?)(?<key>[\w./-]+)(?:\s*(?<sign>==?|!=)\s*(?<value>[\w.-]*)|\s+(?<word>in|notin)\s*\((?<list>[^()]*)\))?$/;

/** A label selector in its query form, such as `app=shop,tier in (a,b)`, as a test. Nothing if it is malformed. */
export function parseSelector(text: string): ((labels: Labels) => boolean) | undefined {
  const tests = (text.trim() === '' ? [] : text.split(/,(?![^(]*\))/)).map(parseTerm);
  if (!tests.every((test) => test !== undefined)) return undefined;
  return (labels) => tests.every((test) => test(labels));
}

function parseTerm(text: string): ((labels: Labels) => boolean) | undefined {
  const { not, key, sign, value, word, list } = term.exec(text.trim())?.groups ?? {};
  const allowed = (value ?? list)?.split(',').map((each) => each.trim());
  if (key === undefined || (not && allowed)) return undefined;
  const isWanted = !not && sign !== '!=' && word !== 'notin';
  return (labels) => (Object.hasOwn(labels, key) && (allowed?.includes(labels[key] ?? '') ?? true)) === isWanted;
}
