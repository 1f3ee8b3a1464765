/** Follows JSON that arrives in pieces, reading each character once, to tell when its outermost bracket has closed. */
export class JsonProgress {
  closed = false;
  #depth = 0;
  #inString = false;
  #escaped = false;

  add(piece: string): void {
    for (const character of piece) {
      if (this.#escaped) this.#escaped = false;
      else if (character === '"') this.#inString = !this.#inString;
      else if (this.#inString) this.#escaped = character === '\\';
      else if ('{}[]'.includes(character)) {
        this.#depth += '{['.includes(character) ? 1 : -1;
        this.closed = this.#depth === 0;
      }
    }
  }
}
