// Generate a kind of file for uploads.

import { tracingFaults } from './faults.ts';
import { type Options, Refusal } from './refusal.ts';

/** Built-in kinds rank 1 to 18. */
const USUAL_RANK = 100;

export interface Fixture {
  /** What agents pass as `fixture`: lower-case letters, digits and `-`. */
  kind: string;
  /** The usual one first. */
  mimeTypes: string[];
  /** Without the dot, the usual one first. By default, the kind. */
  extensions?: string[];
  /** Where several kinds fit a wildcard such as `image/*`, the lowest rank is taken. */
  rank?: number;
  /** A valid file, of exactly `size` bytes if that is given. */
  generate(wanted: { seed: number; size: number | undefined; options: Options }): Uint8Array;
}

/** Export its result as `fixture`. */
export function defineFixture(fixture: Fixture): object {
  const { kind, mimeTypes, extensions = [kind], rank = USUAL_RANK } = fixture;
  return {
    describe: () => ({ name: kind, extensions, mimeTypes, rank }),
    generate(seed: bigint, size: bigint | null, options: string) {
      const wanted = {
        seed: Number(seed),
        size: size === null ? undefined : Number(size),
        options: JSON.parse(options),
      };
      return tracingFaults(() => fixture.generate(wanted));
    },
  };
}

export function utf8(text: string): Uint8Array {
  const bytes = unescape(encodeURIComponent(text));
  return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
}

/** The file, with as many of one ASCII character after it as make it `size` bytes long. */
export function padded(file: Uint8Array, size: number | undefined, filler: string): Uint8Array {
  if (size === undefined) return file;
  if (size < file.length) {
    throw new Refusal(
      `a valid file of this kind needs ${file.length} bytes, not ${size}`,
      `ask for a size of at least ${file.length}`,
    );
  }
  const whole = new Uint8Array(size).fill(filler.charCodeAt(0));
  whole.set(file);
  return whole;
}
