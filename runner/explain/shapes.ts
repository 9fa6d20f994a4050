// The fields that an explanation reads, so that a damaged file is refused by name instead of misread.
import * as z from 'zod';
import { secondsIn } from '../../graders/duration.ts';
import { exactMilli } from '../../graders/quantity.ts';

const text = z.string();
const maybeText = text.optional();
const scalar = z.union([text, z.number(), z.boolean()], 'expected text').transform(String);
const count = z.int32().nonnegative();
const time = text.refine((value) => !Number.isNaN(Date.parse(value)), 'expected a time');
const quantity = scalar.refine((value) => value.length < 64 && exactMilli(value) !== undefined, 'expected a quantity');
const anyCase = <const T extends string>(...words: T[]): z.ZodType<T> =>
  z.preprocess(
    (given) => words.find((word) => word.toLowerCase() === String(given).toLowerCase()) ?? given,
    z.enum(words),
  );

const labels = z.record(text, scalar).optional();
const metadata = z.object({ name: scalar, namespace: scalar.optional(), labels, deletionTimestamp: time.optional() });
const conditions = z
  .array(
    z.object({
      type: text,
      status: anyCase('True', 'False', 'Unknown'),
      reason: maybeText,
      message: maybeText,
      lastTransitionTime: time.optional(),
    }),
  )
  .optional();
const requirement = z.object({
  key: text,
  operator: anyCase('In', 'NotIn', 'Exists', 'DoesNotExist'),
  values: z.array(scalar).optional(),
});
const selector = z.object({ matchLabels: labels, matchExpressions: z.array(requirement).optional() });
const reference = z.object({ apiVersion: maybeText, kind: text, name: scalar });
const metricId = z.object({ name: text, selector: selector.optional() });

const amounts = z.object({
  type: anyCase('Utilization', 'AverageValue', 'Value', '').optional(),
  value: quantity.optional(),
  averageValue: quantity.optional(),
  averageUtilization: count.optional(),
});
const target = amounts.refine(
  ({ value, averageValue, averageUtilization }) => averageUtilization || exactMilli(averageValue ?? value ?? '0'),
  'expected a value, averageValue or averageUtilization above 0',
);

function sources(side: Record<string, z.ZodType>): Record<string, z.ZodType> {
  const source = (fields: Record<string, z.ZodType>): z.ZodType => z.object({ ...fields, ...side }).optional();
  return {
    resource: source({ name: text }),
    containerResource: source({ name: text, container: text }),
    pods: source({ metric: metricId }),
    object: source({ metric: metricId, describedObject: reference }),
    external: source({ metric: metricId }),
  };
}

const metric = z
  .object({ type: anyCase('Resource', 'ContainerResource', 'Pods', 'Object', 'External'), ...sources({ target }) })
  .refine(
    (given) => given.type.charAt(0).toLowerCase() + given.type.slice(1) in given,
    'expected the field that its type names',
  );
const rules = z
  .object({
    stabilizationWindowSeconds: count.optional(),
    selectPolicy: anyCase('Max', 'Min', 'Disabled').optional(),
    policies: z
      .array(z.object({ type: anyCase('Pods', 'Percent'), value: count, periodSeconds: count }))
      .min(1)
      .max(100)
      .optional(),
    tolerance: quantity.optional(),
  })
  .optional();

const hpa = z.object({
  metadata,
  spec: z
    .object({
      scaleTargetRef: reference,
      minReplicas: count.optional(),
      maxReplicas: count,
      metrics: z.array(metric).max(100).optional(),
      behavior: z.object({ scaleUp: rules, scaleDown: rules }).optional(),
    })
    .refine(({ minReplicas = 1, maxReplicas }) => minReplicas <= maxReplicas, 'minReplicas is above maxReplicas'),
  status: z
    .object({
      currentReplicas: count.optional(),
      desiredReplicas: count.optional(),
      lastScaleTime: time.optional(),
      currentMetrics: z.array(z.object({ type: text.default(''), ...sources({ current: amounts }) })).optional(),
      conditions,
    })
    .optional(),
});

const quantities = z.record(text, quantity).optional();
const resources = z.object({ requests: quantities }).optional();
const containers = z.array(
  z.object({ name: scalar, restartPolicy: anyCase('Always', 'OnFailure', 'Never').optional(), resources }),
);
const pod = z.object({
  metadata,
  spec: z.object({ containers, initContainers: containers.optional(), resources, overhead: quantities }),
  status: z.object({
    phase: anyCase('Pending', 'Running', 'Succeeded', 'Failed', 'Unknown'),
    startTime: time.optional(),
    conditions,
  }),
});

const sample = z.object({
  metadata,
  timestamp: time,
  window: text.refine((value) => secondsIn(value) !== undefined, 'expected a duration such as 15s'),
  containers: z.array(z.object({ name: scalar, usage: quantities })).default([]),
});

const size = z.object({ replicas: count.optional() });
const workload = z.object({ metadata, spec: size.extend({ selector }), status: size.optional() });

const customValue = z.object({
  describedObject: reference.extend({ namespace: maybeText }),
  metric: metricId.optional(),
  metricName: maybeText,
  selector: selector.optional(),
  value: quantity,
});
const externalValue = z.object({ metricName: text, metricLabels: labels, value: quantity });

export const shapes: Record<string, z.ZodType<object>> = {
  HorizontalPodAutoscaler: hpa,
  Deployment: workload,
  StatefulSet: workload,
  ReplicaSet: workload,
  Scale: z.object({ metadata, spec: size.default({}), status: size.extend({ selector: maybeText }) }),
  Pod: pod,
  PodMetrics: sample,
  MetricValueList: z.object({ items: z.array(customValue).default([]) }),
  ExternalMetricValueList: z.object({ items: z.array(externalValue).default([]) }),
};
