import { escapeUTF8 } from 'entities/escape';
import { chartStyle } from './time-chart.ts';

export interface Page {
  /** Plain text. It is also the heading. */
  title: string;
  /** Markup, in which all outside text has been through `escapeUTF8`. */
  body: string;
  style?: string;
  /** One of our own bundles, in which esbuild has escaped every closing script tag. */
  script?: string;
}

const baseStyle = `
:root { color-scheme: light dark; --text: #1c2128; --soft: #57606a; --page: #fff; --card: #f6f8fa; --rule: #d0d7de;
  --blue: #0969da; --green: #1a7f37; --orange: #b35900; --red: #cf222e }
@media (prefers-color-scheme: dark) {
  :root { --text: #e6edf3; --soft: #9ea7b3; --page: #0d1117; --card: #161b22; --rule: #343b44;
    --blue: #58a6ff; --green: #3fb950; --orange: #f0a04b; --red: #ff7b72 }
}
* { box-sizing: border-box }
body { margin: 0; background: var(--page); color: var(--text); font: 1rem/1.45 system-ui, sans-serif }
main { max-width: 76rem; margin: auto; padding: 1rem; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 1.5rem }
:focus-visible { outline: 2px solid var(--blue); outline-offset: 2px }
`;

/** One file that needs no other. Its policy forbids every request, and any script unless it has one. */
export function htmlPage({ title, body, style = '', script }: Page): string {
  const policy = `default-src 'none'; style-src 'unsafe-inline'${script ? "; script-src 'unsafe-inline'" : ''}`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${escapeUTF8(title)}</title>
<style>${baseStyle}${chartStyle}${style}</style>
<main>
<h1>${escapeUTF8(title)}</h1>
${body}
</main>
${script ? `<script>${script}</script>\n` : ''}</html>
`;
}
