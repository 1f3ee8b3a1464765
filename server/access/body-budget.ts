import { HttpError } from '../errors.js';

const mebibyte = 1024 * 1024;
const maxBytes = 512 * mebibyte;
const maxBytesPerCredential = 128 * mebibyte;

/** One request's share of the budget. */
export interface BodyShare {
  take(bytes: number): void;
  release(): void;
}

/** Bounds the bodies that are in memory at once, so that one credential's uploads exhaust neither it nor the others. */
export class BodyBudget {
  private total = 0;
  private readonly byCredential = new Map<string, number>();

  open(credential: string): BodyShare {
    let taken = 0;
    return {
      take: (bytes) => {
        taken += bytes;
        const own = this.add(credential, bytes);
        if (own <= maxBytesPerCredential && this.total <= maxBytes) return;
        const message =
          `Too many large bodies are being sent at once: a server holds ${maxBytes / mebibyte} MiB of them, and ` +
          `${maxBytesPerCredential / mebibyte} MiB for one credential. Send it again in a moment.`;
        // The rest of the body is not read, so its connection cannot be kept.
        throw new HttpError('rate_limited', message, { 'retry-after': '1', connection: 'close' });
      },
      release: () => void this.add(credential, -taken),
    };
  }

  private add(credential: string, bytes: number): number {
    const own = (this.byCredential.get(credential) ?? 0) + bytes;
    this.total += bytes;
    if (own === 0) this.byCredential.delete(credential);
    else this.byCredential.set(credential, own);
    return own;
  }
}
