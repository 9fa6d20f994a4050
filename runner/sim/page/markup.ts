import { escapeUTF8 } from 'entities/escape';
import { type SettingKey, type SimSettings, settingKeys, settingSpecs } from '../../../graders/sim/settings.ts';
import { settingText } from '../../../graders/sim/wording.ts';
import { htmlPage } from '../../html/page.ts';
import { outcomeOf } from './outcome.ts';

// On a phone the settings stay at the bottom and scroll by themselves, so that a chart is in view while a slider moves.
const style = `
#scenario { margin: .25rem 0 .75rem; color: var(--soft) }
#results { display: grid; grid-template-columns: repeat(4, auto); gap: .5rem; align-items: end; margin: 0; padding: .25rem 0 .75rem;
  position: sticky; top: 0; z-index: 1; background: var(--page); overflow-wrap: normal }
dt, small { color: var(--soft); font-size: .75rem }
dd { margin: 0; font-size: 1.25rem; font-weight: 600; font-variant-numeric: tabular-nums }
form { position: sticky; bottom: 0; max-height: 34vh; overflow-y: auto; margin: 0 -1rem -1rem; padding: .75rem 1rem;
  background: var(--card); border-top: 1px solid var(--rule); font-size: .875rem }
form p { display: grid; grid-template-columns: 1fr auto; align-items: center; margin: 0 0 .5rem }
form small, input { grid-column: 1 / -1 }
label, output { font-weight: 600 }
input { width: 100%; height: 1.5rem; margin: 0; accent-color: var(--blue) }
select, button { font: inherit; padding: .2rem .6rem }
@media (min-width: 50rem) {
  #simulator { display: grid; grid-template-columns: 19rem 1fr; gap: 1.5rem; align-items: start }
  form { order: -1; top: 1rem; bottom: auto; max-height: calc(100vh - 7rem); margin: 0;
    border: 1px solid var(--rule); border-radius: .5rem }
  #results { grid-template-columns: repeat(4, 1fr) }
  #charts { --plot-height: max(5rem, 25vh - 7.25rem) }
}
`;

function control(settings: SimSettings, key: SettingKey): string {
  const [spec, value] = [settingSpecs[key], settings[key]];
  const common = `id="${key}" name="${key}" aria-describedby="${key}-help"`;
  const option = (choice: string): string => `<option${choice === value ? ' selected' : ''}>${choice}</option>`;
  // A browser would move a value that lies between two steps.
  const field =
    'choices' in spec
      ? `<select ${common}>${spec.choices.map(option).join('')}</select>`
      : `<output for="${key}" aria-hidden="true">${settingText(settings, key)}</output>
<input type="range" ${common} min="${spec.min}" max="${spec.max}" step="${Number(value) % spec.step ? 1 : spec.step}" value="${value}">`;
  return `<p><label for="${key}">${spec.label}</label>${field}<small id="${key}-help">${escapeUTF8(spec.help)}</small>`;
}

/** The page shows its first run before `script` starts, or where scripts are off. */
export function simPage(settings: SimSettings, script: string): string {
  const { scenario, results, charts } = outcomeOf(settings);
  const body = `<p id="scenario">${scenario}</p>
<div id="simulator">
<section><dl id="results" aria-live="polite">${results}</dl><div id="charts">${charts}</div></section>
<form aria-label="Settings" autocomplete="off">
${settingKeys.map((key) => control(settings, key)).join('\n')}
</p><button type="reset">Reset</button>
</form>
</div>`;
  return htmlPage({ title: 'Spike simulator', body, style, script });
}
