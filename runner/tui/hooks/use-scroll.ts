import { useState } from 'react';
import { clamp } from '../layout/lines.ts';

export interface Scroll {
  top: number;
  move(by: number): void;
}

/** Starts afresh when `subject` changes. A text that `follows` keeps its end in view until it is scrolled up. */
export function useScroll(subject: unknown, length: number, height: number, follows = false): Scroll {
  const last = Math.max(0, length - height);
  const start = follows ? Number.POSITIVE_INFINITY : 0;
  const [place, setPlace] = useState({ subject, top: start });
  if (place.subject !== subject) setPlace({ subject, top: start });
  return {
    top: Math.min(place.top, last),
    move: (by) =>
      setPlace((before) => {
        const top = clamp(Math.min(before.top, last) + by, 0, last);
        return { subject, top: follows && top === last ? start : top };
      }),
  };
}
