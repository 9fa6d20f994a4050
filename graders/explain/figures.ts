import type { MetricSpec } from '../model/index.ts';

const mostNames = 8;

export const decimal = (value: number): string => String(Number(value.toFixed(3)));

export function names(all: string[]): string {
  const shown = all.slice(0, mostNames).join(', ');
  return all.length > mostNames ? `${shown} and ${all.length - mostNames} more` : shown;
}

export const isResource = ({ type }: MetricSpec): boolean => type === 'Resource' || type === 'ContainerResource';
export const isWhole = ({ type }: MetricSpec): boolean => type === 'Object' || type === 'External';
export const isBytes = (metric: MetricSpec): boolean => isResource(metric) && metric.name !== 'cpu';

export function titleOf({ type, name, container, object }: MetricSpec): string {
  if (container) return `${name} of the container ${container}`;
  if (object) return `${name} of the ${object.kind} ${object.name}`;
  return type === 'Resource' ? name : `${name} (${type} metric)`;
}

/** Thousandths, in the unit that people write for this metric. */
export function amount(metric: MetricSpec, thousandths: number): string {
  if (!isResource(metric)) return decimal(thousandths / 1000);
  if (!isBytes(metric)) return `${thousandths}m`;
  const [bytes, mebibyte] = [thousandths / 1000, 2 ** 20];
  const [size, unit] = bytes >= mebibyte ? [bytes / mebibyte, 'Mi'] : [bytes / 1024, 'Ki'];
  return `${Number(size.toFixed(1))}${unit}`;
}

/** A reading or a target, in the target's unit. */
export function level(metric: MetricSpec, value = metric.target?.value ?? 0): string {
  return metric.target?.type === 'Utilization' ? `${value}%` : amount(metric, value);
}

/** The end of a sum whose result the controller rounds up. */
export function roundedUp(exact: number): string {
  if (Number.isInteger(exact)) return String(exact);
  const shown = Number.isInteger(Number(decimal(exact))) && Math.round(exact) < exact ? 'just over ' : '';
  return `${shown}${decimal(exact)}, rounded up to ${Math.ceil(exact)}`;
}
