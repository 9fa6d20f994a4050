import { type Key, useInput } from 'ink';
import { useRef } from 'react';
import { useSize } from './use-size.ts';

/** What each key does now, by its character or name, such as `r`, `up` or `ctrl-c`. */
export type Bindings = Record<string, (() => void) | false | undefined>;

const named = {
  upArrow: 'up',
  downArrow: 'down',
  leftArrow: 'left',
  rightArrow: 'right',
  pageUp: 'pageup',
  pageDown: 'pagedown',
  home: 'home',
  end: 'end',
  return: 'enter',
  escape: 'escape',
  backspace: 'backspace',
  // Ink gives this name to the code that most terminals send for Backspace.
  delete: 'backspace',
} satisfies Partial<Record<keyof Key, string>>;

const synonyms: Record<string, string> = { j: 'down', k: 'up', ' ': 'pagedown', '\n': 'enter', '\r': 'enter' };

function namesOf(input: string, key: Key, isTyping: boolean): string[] {
  const name = Object.entries(named).find(([flag]) => key[flag as keyof Key])?.[1];
  if (name) return [name];
  if (key.ctrl) return [`ctrl-${input}`];
  // A held key arrives as a run of one character. Any other run is pasted text, whose letters are no commands.
  const isNumber = isTyping && /^\d+[\r\n]?$/.test(input);
  if (key.meta || (new Set(input).size > 1 && !isNumber)) return [];
  return [...input].map((character) => synonyms[character] ?? character.toLowerCase());
}

/**
 * `onKey` hears every key, before its binding does. With `isTyping`, a number that arrives whole counts as its keys.
 * Behind the too-small notice, only quitting works.
 */
export function useKeys(bindings: Bindings, { isActive = true, isTyping = false, onKey = (): void => {} } = {}): void {
  const { tooSmall } = useSize();
  const handle = (input: string, key: Key): void => {
    for (const name of namesOf(input, key, isTyping)) {
      if (tooSmall && name !== 'q' && name !== 'ctrl-c') continue;
      onKey();
      const act = bindings[name];
      if (act) act();
    }
  };
  // A key can come between a frame and its effects, and must mean what that frame shows.
  const latest = useRef(handle);
  latest.current = handle;
  useInput(useRef((input: string, key: Key) => latest.current(input, key)).current, { isActive });
}

/** The keys that move through a list or a text. */
export function movement(move: (by: number) => void, pageLength: number): Bindings {
  return {
    up: () => move(-1),
    down: () => move(1),
    pageup: () => move(-pageLength),
    pagedown: () => move(pageLength),
    home: () => move(Number.NEGATIVE_INFINITY),
    end: () => move(Number.POSITIVE_INFINITY),
  };
}
