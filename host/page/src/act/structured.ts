// Turns what IndexedDB can hold into JSON and back, in the form of Playwright's state files.

type Encoded = string | number | boolean | Tagged;

interface Tagged {
  /** The name of a value that JSON lacks. */
  v?: string;
  /** A date, a big integer, or a regular expression's pattern and flags. */
  d?: string;
  bi?: string;
  r?: { p: string; f: string };
  /** The bytes of a buffer, or of a typed array with its kind, in base64. */
  ab?: { b: string };
  ta?: { b: string; k: string };
  /** An array or an object, with a number by which a later `ref` means it again. */
  a?: Encoded[];
  o?: { k: string; v: Encoded }[];
  id?: number;
  ref?: number;
}

const NAMED_VALUES = new Map<string, unknown>([
  ['undefined', undefined],
  ['null', null],
  ['NaN', NaN],
  ['Infinity', Infinity],
  ['-Infinity', -Infinity],
  ['-0', -0],
]);

const TYPED_ARRAYS = new Map<string, new (buffer: ArrayBuffer) => ArrayBufferView>([
  ['i8', Int8Array],
  ['ui8', Uint8Array],
  ['ui8c', Uint8ClampedArray],
  ['i16', Int16Array],
  ['ui16', Uint16Array],
  ['i32', Int32Array],
  ['ui32', Uint32Array],
  ['f32', Float32Array],
  ['f64', Float64Array],
  ['bi64', BigInt64Array],
  ['bui64', BigUint64Array],
]);

export function encode(value: unknown, ids = new Map<object, number>()): Encoded {
  for (const [name, named] of NAMED_VALUES) {
    if (Object.is(value, named)) return { v: name };
  }
  if (typeof value === 'bigint') return { bi: String(value) };
  if (typeof value !== 'object' || value === null) return value as Encoded;
  if (value instanceof Date) return { d: value.toJSON() };
  if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
  if (value instanceof ArrayBuffer) return { ab: { b: base64Of(new DataView(value)) } };
  for (const [k, kind] of TYPED_ARRAYS) {
    if (value instanceof kind) return { ta: { b: base64Of(value), k } };
  }

  if (ids.has(value)) return { ref: ids.get(value) };
  const id = ids.size + 1;
  ids.set(value, id);
  if (Array.isArray(value)) return { a: value.map((item) => encode(item, ids)), id };
  return { o: Object.entries(value).map(([k, item]) => ({ k, v: encode(item, ids) })), id };
}

export function decode(given: unknown, known = new Map<number | undefined, unknown>()): unknown {
  if (typeof given !== 'object' || given === null) return given;
  const { v, d, bi, r, ab, ta, a, o, id, ref } = given as Tagged;
  if (v !== undefined) return NAMED_VALUES.get(v);
  if (d !== undefined) return new Date(d);
  if (bi !== undefined) return BigInt(bi);
  if (r) return new RegExp(r.p, r.f);
  if (ab) return bytesOf(ab.b);
  if (ta) return new (TYPED_ARRAYS.get(ta.k) ?? Uint8Array)(bytesOf(ta.b));
  if (ref !== undefined) return known.get(ref);

  const whole = a ? [] : {};
  known.set(id, whole);
  const members = a?.map((item, index) => ({ k: String(index), v: item })) ?? o ?? [];
  for (const member of members) Reflect.set(whole, member.k, decode(member.v, known));
  return whole;
}

function base64Of({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

function bytesOf(base64: string): ArrayBuffer {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer;
}
