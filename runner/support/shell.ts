import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { type Place, runInForeground } from './foreground.ts';

type Variables = Record<string, string>;
interface Launch {
  args: string[];
  env?: Variables;
  files?: Variables;
}

/** Each value also travels under a name that no rc file sets, so nothing needs quoting. */
const spare = (name: string): string => `SCALELAB_KEEP_${name}`;

// An alias such as kubectl='minikube kubectl --' would aim at another cluster just as a variable would.
function posixEpilogue(names: string[]): string {
  const exports = names.map((name) => `export ${name}="$${spare(name)}${name === 'PATH' ? ':$PATH' : ''}"`);
  return [...exports, '{ unalias kubectl; unset -f kubectl; } 2>/dev/null || true', ''].join('\n');
}

const bash = (names: string[], dir: string): Launch => ({
  args: ['--rcfile', join(dir, 'bashrc')],
  files: { bashrc: `[ -r ~/.bashrc ] && . ~/.bashrc\n${posixEpilogue(names)}` },
});

// zsh has no --rcfile, so ZDOTDIR points at two files that run the user's own, which may move ZDOTDIR in turn.
const zsh = (names: string[], dir: string): Launch => ({
  args: [],
  env: { ZDOTDIR: dir, SCALELAB_RC: dir, SCALELAB_ZDOTDIR: process.env.ZDOTDIR ?? '' },
  files: {
    '.zshenv': `ZDOTDIR=\${SCALELAB_ZDOTDIR:-$HOME}
[[ -r $ZDOTDIR/.zshenv ]] && . "$ZDOTDIR/.zshenv"
SCALELAB_ZDOTDIR=\${ZDOTDIR:-$HOME} ZDOTDIR=$SCALELAB_RC
`,
    '.zshrc': `ZDOTDIR=$SCALELAB_ZDOTDIR
[[ $HISTFILE == "$SCALELAB_RC"/* ]] && HISTFILE=$ZDOTDIR/\${HISTFILE:t}
[[ -r $ZDOTDIR/.zshrc ]] && . "$ZDOTDIR/.zshrc"
${posixEpilogue(names)}`,
  },
});

function fish(names: string[]): Launch {
  const exports = names.map((name) => `set -gx ${name} $${spare(name)}${name === 'PATH' ? ' $PATH' : ''}`);
  return { args: ['--init-command', [...exports, 'functions --erase kubectl'].join('; ')] };
}

const launchers = new Map([
  ['bash', bash],
  ['zsh', zsh],
  ['fish', fish],
]);

/**
 * Opens the user's shell on this terminal, and resolves to its exit code. In bash, zsh and fish, `env` is set again
 * after the rc files, which often export a KUBECONFIG of their own.
 */
export async function openShell(place: Place): Promise<number> {
  const shell = process.env.SHELL || 'sh';
  const dir = await mkdtemp(join(tmpdir(), 'scalelab-shell-'));
  try {
    const launch: Launch = launchers.get(basename(shell))?.(Object.keys(place.env), dir) ?? { args: [] };
    for (const [name, text] of Object.entries(launch.files ?? {})) await writeFile(join(dir, name), text);
    const spares = Object.fromEntries(Object.entries(place.env).map(([name, value]) => [spare(name), value]));
    const env = { ...place.env, ...spares, ...launch.env };
    return await runInForeground(shell, launch.args, { ...place, env }, 'Set SHELL to a shell that is installed.');
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}
