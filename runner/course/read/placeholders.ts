import { BrokenLab } from '../problem.ts';
import { yamlLimits } from './yaml.ts';

export type Values = Record<string, number | string>;
export type Path = PropertyKey[];

/** `{{end}}` and `{{else}}` belong to kubectl's templates. */
export const placeholder = /\{\{\s*(?!end\b|else\b)(\w+)\s*\}\}/g;
const onlyPlaceholder = new RegExp(`^${placeholder.source}$`);

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Fills in a lab's `values`, so that lessons take their numbers from where the checks do. */
export class Placeholders {
  readonly values: Values;
  readonly #file: string;
  #added = 0;

  /** Takes the data of a lab.yaml, valid or not. */
  constructor(file: string, data: unknown) {
    const given = Object.entries(isMapping(data) && isMapping(data.values) ? data.values : {});
    this.values = Object.fromEntries(given.filter(([, value]) => /string|number/.test(typeof value))) as Values;
    this.#file = file;
  }

  /** Unknown placeholders stay as they are. */
  inText(text: string): string {
    return text.replace(placeholder, (written, key: string) => String(this.#valueOf(key) ?? written));
  }

  /** The same for every string. One that is only a placeholder takes the value's type. */
  inData(data: unknown): unknown {
    if (typeof data === 'string') return this.#valueOf(onlyPlaceholder.exec(data)?.[1]) ?? this.inText(data);
    if (Array.isArray(data)) return data.map((item) => this.inData(item));
    if (!isMapping(data)) return data;
    return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, this.inData(value)]));
  }

  #valueOf(key: string | undefined): number | string | undefined {
    if (key === undefined || !Object.hasOwn(this.values, key)) return undefined;
    this.#added += String(this.values[key]).length;
    if (this.#added <= yamlLimits.characters) return this.values[key];
    const message = `placeholders add more than the limit of ${yamlLimits.characters.toLocaleString('en')} characters`;
    throw new BrokenLab([{ file: this.#file, line: 1, message, suggestion: `shorten the value ${key}` }]);
  }
}
