import type { ChalkInstance } from 'chalk';
import { decodeHTMLStrict } from 'entities/decode';
import type { MarkedToken, Token } from 'marked';
import { printable } from '../support/printable.ts';

/** Made printable last, because an entity such as `&#27;` decodes to a control character. */
const words = (text: string): string => printable(text.replaceAll('\n', ' '));

function span(token: MarkedToken, paint: ChalkInstance): string {
  switch (token.type) {
    case 'text':
      return token.tokens ? inline(token.tokens, paint) : words(decodeHTMLStrict(token.text));
    case 'strong':
      return paint.bold(inline(token.tokens, paint));
    case 'em':
      return paint.italic(inline(token.tokens, paint));
    case 'del':
      return `~${inline(token.tokens, paint)}~`;
    case 'codespan':
      return paint.level ? paint.cyan(words(token.text)) : `\`${words(token.text)}\``;
    case 'link':
    case 'image': {
      const address = paint.underline(words(token.href));
      return token.text === token.href ? address : `${inline(token.tokens, paint)} (${address})`;
    }
    case 'br':
      return '\n';
    case 'escape':
      return words(token.text);
    // What looks like HTML in a lesson is usually kubectl's `<unknown>` or `<none>`, so it is shown.
    default:
      return words(token.raw);
  }
}

/** The text of a paragraph, heading or cell, not yet wrapped. */
export function inline(tokens: Token[], paint: ChalkInstance): string {
  return tokens.map((token) => span(token as MarkedToken, paint)).join('');
}
