import { deepest, lex } from '../../markdown/lex.ts';
import type { Problem } from '../problem.ts';
import type { Source } from '../read/source.ts';

/** Some Markdown takes time by the square of its length. The course's lessons are under 2 KiB. */
const limitKiB = 64;

export function* lessonSizes(source: Source): Iterable<Problem> {
  for (const file of source.lessons) {
    if (Buffer.byteLength(source.lesson(file)) <= limitKiB * 1024) continue;
    yield source.problemIn(file, 0, `this lesson is larger than the limit of ${limitKiB} KiB`, 'split the step');
  }
}

export function* lessonNesting(source: Source): Iterable<Problem> {
  for (const file of source.lessons) {
    const { excess } = lex(source.lesson(file).slice(0, limitKiB * 1024));
    if (excess === undefined) continue;
    const offset = source.read(file).indexOf(excess.split('\n', 1).join(''));
    yield source.problemIn(file, offset, `this is nested past the limit of ${deepest} levels`, 'nest it less deeply');
  }
}
