import { activityReporter } from '../plain/output.ts';
import { type RehearsalOptions, rehearsalDefaults } from '../play/rehearse.ts';
import { sweepScratchHomes } from '../play/scratch.ts';
import { interruptSignal } from './interrupt.ts';
import type { AttemptOptions } from './options.ts';

/** The defaults of `try` and `test`, once what killed runs left behind is gone. */
export async function rehearsalOptions(options: AttemptOptions): Promise<RehearsalOptions> {
  await sweepScratchHomes();
  return {
    backend: options.backend ?? rehearsalDefaults.backend,
    pace: options.pace ?? rehearsalDefaults.pace,
    namespace: options.namespace,
    timeoutSeconds: options.timeout ?? rehearsalDefaults.timeoutSeconds,
    share: options.share,
    report: activityReporter(),
    signal: interruptSignal(),
  };
}
