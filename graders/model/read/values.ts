// Answers of the custom and external metrics APIs. They do not record the query, so they are matched by content.
import { milli } from '../../quantity.ts';
import { type LabelSelector, selects } from '../../recording/objects.ts';
import type { MetricSpec } from '../situation.ts';

export interface CustomValue {
  describedObject: { kind: string; name: string; namespace?: string };
  /** v1beta2 nests the name and the selector, and v1beta1 does not. */
  metric?: { name: string; selector?: LabelSelector | null };
  metricName?: string;
  selector?: LabelSelector | null;
  value: string;
}

export interface ExternalValue {
  metricName: string;
  metricLabels?: Record<string, string> | null;
  value: string;
}

/** The readings of a Pods or Object metric in a namespace, by the name of what they describe. */
export function customValues(values: CustomValue[], metric: MetricSpec, namespace?: string): Map<string, number> {
  const wanted = canonical(metric.selector);
  const readings = new Map<string, number>();
  for (const value of values) {
    const { kind, name, namespace: home } = value.describedObject;
    if (kind !== (metric.object?.kind ?? 'Pod') || (value.metric?.name ?? value.metricName) !== metric.name) continue;
    if (home && namespace && home !== namespace) continue;
    // Many adapters do not echo the selector.
    const echoed = canonical(value.metric?.selector ?? value.selector);
    if (echoed === wanted || (echoed === '' && !readings.has(name))) readings.set(name, milli(value.value));
  }
  return readings;
}

/** The sum of an External metric's series. A series that several lists repeat counts once. */
export function externalValue(lists: ExternalValue[][], { name, selector = {} }: MetricSpec): number | undefined {
  const firstList = new Map<string, number>();
  const series = lists.flatMap((list, index) =>
    list.filter(({ metricName, metricLabels }) => {
      // The controller asks for the name in lower case.
      if (metricName.toLowerCase() !== name.toLowerCase()) return false;
      const identity = canonical({ matchLabels: metricLabels ?? {} });
      if (!firstList.has(identity)) firstList.set(identity, index);
      return firstList.get(identity) === index;
    }),
  );
  const matching = series.filter(({ metricLabels }) => selects(selector, metricLabels ?? {}));
  // Some adapters drop the labels that they selected by. Then a series counts unless its labels say otherwise.
  const chosen = matching.length > 0 ? matching : series.filter((each) => allows(selector, each.metricLabels ?? {}));
  return chosen.length > 0 ? chosen.reduce((total, { value }) => total + milli(value), 0) : undefined;
}

function requirements(selector?: LabelSelector | null): NonNullable<LabelSelector['matchExpressions']> {
  const labels = Object.entries(selector?.matchLabels ?? {});
  return [
    ...labels.map(([key, value]) => ({ key, operator: 'In', values: [value] })),
    ...(selector?.matchExpressions ?? []),
  ];
}

function allows(selector: LabelSelector, labels: Record<string, string>): boolean {
  return selects({ matchExpressions: requirements(selector).filter(({ key }) => key in labels) }, labels);
}

function canonical(selector?: LabelSelector | null): string {
  const parts = requirements(selector).map(({ key, operator, values }) => `${key} ${operator} ${values?.toSorted()}`);
  return parts.sort().join(';');
}
