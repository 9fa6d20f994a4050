import { Chalk, type ChalkInstance } from 'chalk';
import type { MarkedToken, Token, Tokens } from 'marked';
import { printable } from '../support/printable.ts';
import { inline } from './inline.ts';
import { lex } from './lex.ts';
import { table } from './table.ts';
import { clip, fold, hang, wrap } from './wrap.ts';

export interface MarkdownOptions {
  width: number;
  colour: boolean;
}

function list(token: Tokens.List, width: number, paint: ChalkInstance): string[] {
  const first = Number(token.start);
  const digits = String(first + token.items.length - 1).length;
  return token.items.flatMap((item, index) => {
    const marker = token.ordered ? `${String(first + index).padStart(digits)}. ` : '• ';
    const [box, ...rest] = item.tokens;
    const boxed = box?.type === 'checkbox';
    const lead = boxed ? marker + box.raw : marker;
    const lines = blocks(boxed ? rest : item.tokens, width - lead.length, paint, token.loose);
    return [...(token.loose && index > 0 ? [''] : []), ...hang(paint.dim(lead), lines.length > 0 ? lines : [''])];
  });
}

function code(text: string, width: number, paint: ChalkInstance): string[] {
  // Only spaces stand before code, so that it can be copied from the screen.
  return printable(text)
    .split('\n')
    .flatMap((line) => fold(line, width - 2))
    .map((line) => `  ${paint.cyan(line)}`);
}

function block(token: MarkedToken, width: number, paint: ChalkInstance): string[] {
  switch (token.type) {
    case 'heading': {
      const text = inline(token.tokens, paint);
      return wrap(paint.level ? paint.bold(text) : `${'#'.repeat(token.depth)} ${text}`, width);
    }
    case 'paragraph':
      return wrap(inline(token.tokens, paint), width);
    case 'code':
      return code(token.text, width, paint);
    case 'blockquote':
      return blocks(token.tokens, width - 2, paint).map((line) => `${paint.dim('│')} ${line}`);
    case 'list':
      return list(token, width, paint);
    case 'table':
      return table(token, width, paint);
    case 'hr':
      return [paint.dim('─'.repeat(Math.max(0, width)))];
    case 'html': {
      const shown = printable(token.text.replace(/<!--[\s\S]*?-->/g, '')).trim();
      return shown ? wrap(shown, width) : [];
    }
    case 'space':
    case 'def':
      return [];
    default:
      return wrap(inline([token], paint), width);
  }
}

function blocks(tokens: Token[], width: number, paint: ChalkInstance, spaced = true): string[] {
  return tokens
    .map((token) => block(token as MarkedToken, width, paint))
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (spaced && index > 0 ? ['', ...lines] : lines));
}

/** Lines no wider than `width`, with no escape sequence in them but our own colours. */
export function renderMarkdown(source: string, { width, colour }: MarkdownOptions): string[] {
  const paint = new Chalk({ level: colour ? 1 : 0 });
  return blocks(lex(source).tokens, width, paint).map((line) => clip(line, width));
}
