import { activityReporter } from '../plain/output.ts';
import type { RehearsalOptions } from '../play/rehearse.ts';
import { sweepScratchHomes } from '../play/scratch.ts';
import { interruptSignal } from './interrupt.ts';
import type { AttemptOptions } from './options.ts';

/** The defaults of `try` and `test`, once what killed runs left behind is gone. */
export async function rehearsalOptions(options: AttemptOptions): Promise<RehearsalOptions> {
  await sweepScratchHomes();
  return {
    backend: options.backend ?? 'embedded',
    pace: options.pace ?? 'fast',
    namespace: options.namespace,
    timeoutSeconds: options.timeout ?? 900,
    report: activityReporter(),
    signal: interruptSignal(),
  };
}
