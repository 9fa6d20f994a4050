// autoscaling/v1 keeps what it has no fields for in annotations, with metrics in the flat form of v2beta1.

// biome-ignore lint/suspicious/noExplicitAny: the result is checked against the HPA's schema
type Loose = Record<string, any>;

const lowerFirst = (word: string): string => word.charAt(0).toLowerCase() + word.slice(1);

/** The behavior annotation has Go's field names, and nulls for what is unset. */
function asFields(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || Array.isArray(value)) return value;
  return value ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [lowerFirst(key), inner])) : undefined;
}

function nested(flat: Loose, side: 'target' | 'current'): Loose {
  const key = lowerFirst(flat.type ?? '');
  const source: Loose | undefined = flat[key];
  if (!source) return { type: flat.type };
  const averageUtilization = source[`${side}AverageUtilization`];
  const averageValue = source[`${side}AverageValue`] ?? source.averageValue;
  const type = averageUtilization !== undefined ? 'Utilization' : averageValue ? 'AverageValue' : 'Value';
  const { name, container, metricName, target: describedObject, selector = source.metricSelector } = source;
  const metric = metricName && { name: metricName, selector };
  const amounts = { type, averageUtilization, averageValue, value: averageValue ? undefined : source[`${side}Value`] };
  return { type: flat.type, [key]: { name, container, metric, describedObject, [side]: amounts } };
}

/** An HPA of autoscaling/v1 or v2beta1 as autoscaling/v2 shows it. Throws if an annotation is malformed. */
export function upgraded(hpa: Loose): Loose {
  if (!['autoscaling/v1', 'autoscaling/v2beta1'].includes(hpa.apiVersion)) return hpa;
  const { metadata, spec = {}, status = {} } = hpa;
  const kept = <T = Loose[]>(name: string): T | undefined =>
    JSON.parse(metadata?.annotations?.[`autoscaling.alpha.kubernetes.io/${name}`] ?? 'null', asFields);
  const cpu = (field: string, percent: unknown): Loose[] =>
    percent === undefined ? [] : [{ type: 'Resource', resource: { name: 'cpu', [field]: percent } }];
  const metrics: Loose[] = spec.metrics ?? [
    ...(kept('metrics') ?? []),
    ...cpu('targetAverageUtilization', spec.targetCPUUtilizationPercentage),
  ];
  const readings: Loose[] =
    status.currentMetrics ??
    kept('current-metrics') ??
    cpu('currentAverageUtilization', status.currentCPUUtilizationPercentage);
  return {
    ...hpa,
    spec: { ...spec, metrics: metrics.map((metric) => nested(metric, 'target')), behavior: kept<Loose>('behavior') },
    status: {
      ...status,
      currentMetrics: readings.map((reading) => nested(reading, 'current')),
      conditions: status.conditions ?? kept('conditions'),
    },
  };
}
