import type { Entry } from '../../recording/entries.ts';
import { kindIn, kindKey } from '../../recording/kinds.ts';
import { type Hpa, type KubeObject, type LabelSelector, selects, type Workload } from '../../recording/objects.ts';
import type { World } from '../../recording/world.ts';
import { type Cause, failed, notYet } from '../../verdict.ts';
import { toCel } from './cel/environment.ts';
import { Members, type Tally } from './members.ts';
import type { Reference } from './reference.ts';

/** The objects that one reference names, kept up to date. */
export class Subject {
  readonly reference: Reference;
  readonly kinds: string[];
  /** Counts changes of any kind. */
  changes = 0;
  /** Counts the objects that came, went or were given a new spec. */
  edits = 0;
  readonly #world: World;
  readonly #tallies: Tally[];
  readonly #objects = new Map<string, KubeObject>();
  readonly #members = new Members();
  #podSelector: LabelSelector | undefined;

  constructor(world: World, reference: Reference, tallies: Tally[]) {
    const { kind, workload, isList } = reference;
    this.reference = reference;
    this.kinds = workload && isList ? [kind, workload.kind] : [kind];
    this.#world = world;
    this.#tallies = tallies;
  }

  get isPresent(): boolean {
    return this.reference.isList ? this.#objects.size > 0 : this.#objects.size === 1;
  }

  /** For CEL. A list is changed in place. */
  get value(): unknown {
    if (!this.isPresent) return undefined;
    return this.reference.isList ? this.#members.values : this.#members.values[0];
  }

  /** What evidence is tied to. The members of a list come and go, but a workload that they belong to must stay. */
  get uid(): string | undefined {
    if (this.reference.isList) return this.#workload?.metadata.uid;
    return this.isPresent ? this.#objects.values().next().value?.metadata.uid : undefined;
  }

  get absence(): Cause {
    const { text, kind, isList } = this.reference;
    if (this.#objects.size > 1) {
      return failed(
        'ambiguous',
        `there is more than one ${text}: ${this.#members.names.join(', ')}`,
        'delete all but one',
      );
    }
    if (!this.#world.serves(kind)) {
      return notYet('missing', `the cluster has no resource type ${kind}`, 'install its CustomResourceDefinition');
    }
    return notYet('missing', isList ? `nothing matches ${text}` : `there is no ${text}`, `create ${text}`);
  }

  observe(entry: Entry): void {
    const kind = kindIn(entry);
    if (kind === this.reference.kind && 'object' in entry) this.#see(entry.object.metadata.name);
    else if (kind === this.reference.kind || kind === 'Namespace') this.refresh();
    else if (kind !== undefined && kind === this.kinds[1]) {
      if (JSON.stringify(this.#workload?.spec.selector) !== JSON.stringify(this.#podSelector)) this.refresh();
    }
  }

  refresh(): void {
    this.#podSelector = this.#workload?.spec.selector;
    const names = this.#world.all(this.reference.kind).map(({ metadata }) => metadata.name);
    for (const name of new Set([...this.#objects.keys(), ...names])) this.#see(name);
  }

  get #workload(): Workload | undefined {
    const { workload, isList } = this.reference;
    return workload && isList ? this.#world.get(workload.kind, workload.name) : undefined;
  }

  #fits(object: KubeObject): boolean {
    const { name, selector, workload, isList } = this.reference;
    if (name) return object.metadata.name.toLowerCase() === name;
    if (!workload) return !selector || selects(selector, object.metadata.labels);
    if (isList) return this.#podSelector !== undefined && selects(this.#podSelector, object.metadata.labels);
    const target = (object as Hpa).spec.scaleTargetRef;
    // The controller finds no target under a kind such as "deployment", so that is not the workload's HPA.
    const isKind = /^[A-Z]/.test(target.kind) && kindKey(target.kind) === workload.kind.split(/[.@]/)[0];
    return isKind && target.name === workload.name;
  }

  #see(name: string): void {
    const found = this.#world.get(this.reference.kind, name);
    const object = found && this.#fits(found) ? found : undefined;
    const [was, is] = [this.#objects.get(name)?.metadata, object?.metadata];
    if (was === is || (is?.resourceVersion && is.resourceVersion === was?.resourceVersion)) return;
    this.changes += 1;
    if (was?.uid !== is?.uid || was?.generation !== is?.generation) this.edits += 1;
    if (object) this.#objects.set(name, object);
    else this.#objects.delete(name);
    const value = toCel(object);
    this.#members.set(name, value);
    for (const tally of this.#tallies) tally.set(name, value);
  }
}
