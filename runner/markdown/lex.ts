import { Lexer, type Token, type TokensList } from 'marked';

/** Quotes, lists, emphasis and links inside each other. */
export const deepest = 20;

/** The library recurses once a level, with no limit of its own. Past ours, the rest stays as it was typed. */
class BoundedLexer extends Lexer {
  /** The first text that was nested too deeply. */
  excess: string | undefined;
  #depth = 0;

  override blockTokens(source: string, tokens: Token[] = [], isClipped?: boolean): TokensList {
    return this.#nested(source, tokens, () => super.blockTokens(source, tokens, isClipped)) as TokensList;
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    return this.#nested(source, tokens, () => super.inlineTokens(source, tokens));
  }

  #nested(source: string, tokens: Token[], lex: () => Token[]): Token[] {
    if (this.#depth > deepest) {
      this.excess ??= source;
      tokens.push({ type: 'escape', raw: source, text: source });
      return tokens;
    }
    this.#depth += 1;
    const lexed = lex();
    this.#depth -= 1;
    return lexed;
  }
}

export function lex(source: string): { tokens: Token[]; excess?: string } {
  const lexer = new BoundedLexer();
  return { tokens: lexer.lex(source.replace(/^\uFEFF/, '')), excess: lexer.excess };
}
