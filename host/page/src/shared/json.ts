// JSON that the host can read, whatever the app has done to the built-ins or put in its strings.

const nativeStringify = JSON.stringify;

/** Half of a surrogate pair, or an escaped backslash, which must not be taken to start one. */
const ESCAPE = /\\\\|\\ud[89a-f][\da-f]{2}/g;

/** Like `JSON.stringify`, this gives nothing for a value that JSON cannot hold. */
export function stringify(value: object): string;
export function stringify(value: unknown): string | undefined;
export function stringify(value: unknown): string | undefined {
  const json = stringifyPlainArrays(value);
  if (!json?.includes('\\ud')) return json;
  // Rust's strings cannot hold half of a surrogate pair.
  return json.replace(ESCAPE, (escape) => (escape === '\\\\' ? escape : '\ufffd'));
}

/** Old libraries give arrays a `toJSON` that turns them into strings. */
function stringifyPlainArrays(value: unknown): string | undefined {
  const patch = Object.getOwnPropertyDescriptor(Array.prototype, 'toJSON');
  if (!patch) return nativeStringify(value);
  Reflect.deleteProperty(Array.prototype, 'toJSON');
  try {
    return nativeStringify(value);
  } finally {
    Object.defineProperty(Array.prototype, 'toJSON', patch);
  }
}
