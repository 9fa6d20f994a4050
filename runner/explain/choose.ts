import type { Hpa } from '../../graders/recording/objects.ts';
import { UsageError } from '../support/errors.ts';

export interface Wanted {
  name?: string;
  namespace?: string;
}

const mostListed = 20;

/** The name in `web`, `hpa/web` or `HorizontalPodAutoscaler.autoscaling/web`. Names have no capitals. */
export function hpaName(argument: string): string {
  const name = argument.toLowerCase().replace(/^(hpa|horizontalpodautoscaler)s?(\.[\w.]+)?\//, '');
  if (/^[^/]+$/.test(name)) return name;
  throw new UsageError(`${argument} does not name an HPA. Give its name, as in: scalelab explain web`);
}

/** The one HPA that is meant. `where` says where they were found, and `ifNone` what to do without any. */
export function chooseHpa(hpas: Hpa[], { name, namespace }: Wanted, where: string, ifNone: string): Hpa {
  const matches = hpas.filter(
    ({ metadata }) =>
      (!name || metadata.name.toLowerCase() === name) &&
      (!namespace || (metadata.namespace ?? namespace) === namespace),
  );
  if (matches[0] && matches.length === 1) return matches[0];
  if (hpas.length === 0) throw new UsageError(`There is no HPA in ${where}. ${ifNone}`);
  const offered = matches.length > 0 ? matches : hpas;
  const choices = offered
    .slice(0, mostListed)
    .map(({ metadata }) => `\n  ${metadata.name}${metadata.namespace ? ` -n ${metadata.namespace}` : ''}`);
  if (offered.length > mostListed) choices.push(`\n  and ${offered.length - mostListed} more`);
  const sought = ['HPA', name, namespace && `of namespace ${namespace}`].filter(Boolean).join(' ');
  const problem = matches.length > 0 ? `There are ${matches.length} HPAs` : `There is no ${sought}`;
  throw new UsageError(`${problem} in ${where}. Name one of these:${choices.join('')}`);
}
