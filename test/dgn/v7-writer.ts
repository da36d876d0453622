// Writes 3D V7 records by their published layout, for the kinds that neither GDAL nor a public file offers.
// Numbers are in stored units.

export const word = (value) => Buffer.from([value & 0xff, (value >> 8) & 0xff]);
export const longs = (...values) =>
  Buffer.concat(values.flatMap((value) => [word(Math.round(value) >> 16), word(Math.round(value))]));
export const plainLong = (value) => Buffer.concat([word(value), word(value >> 16)]);

/** A VAX D-float is an IEEE double with three more bits of fraction, three fewer of exponent, and swapped words. */
export function reals(...values) {
  return Buffer.concat(
    values.map((value) => {
      const bytes = Buffer.alloc(8);
      if (value === 0) return bytes;
      bytes.writeDoubleBE(value);
      const bits = bytes.readBigUInt64BE();
      const exponent = ((bits >> 52n) & 0x7ffn) - 1023n + 129n;
      bytes.writeBigUInt64BE((bits & (1n << 63n)) | (exponent << 55n) | ((bits & ((1n << 52n) - 1n)) << 3n));
      return bytes.swap16();
    }),
  );
}

/** `fields` maps offsets to bytes. */
export function record(type, level, fields, { id, size = 36 } = {}) {
  const ends = Object.entries(fields).map(([at, bytes]) => Number(at) + bytes.length);
  const end = 2 * Math.ceil(Math.max(size, ...ends) / 2);
  const linkage = id ? [word(0x1003), word(0x7d2f), plainLong(id)] : [];
  const bytes = Buffer.concat([Buffer.alloc(end), ...linkage]);
  bytes.set([level, type]);
  bytes.writeUInt16LE(bytes.length / 2 - 2, 2);
  bytes.writeUInt16LE((end - 32) / 2, 30);
  for (const [at, value] of Object.entries(fields)) value.copy(bytes, Number(at));
  return bytes;
}

export function parent(header, children) {
  const marked = children.map((child) => Buffer.concat([Buffer.from([child[0] | 0x80]), child.subarray(1)]));
  const bytes = Buffer.concat([header, ...marked]);
  bytes.writeUInt16LE((bytes.length - 38) / 2, 36);
  return bytes;
}

export const line = (level, from, to, options) => record(3, level, { 36: longs(...from, ...to) }, options);

/** Millimetres, unless the labels say otherwise. */
export function v7File(records, { labels = 'm\0mm', subsInMaster = 1000, origin = [0, 0, 0] } = {}) {
  const settings = {
    1112: longs(subsInMaster, 1),
    1120: Buffer.from(labels),
    1214: word(0x40),
    1240: reals(...origin),
  };
  return Buffer.concat([record(9, 0xc8, settings, { size: 1536 }), ...records, word(0xffff)]);
}

export const range = (min, max) => longs(...[...min, ...max].map((value) => value ^ (2 ** 31)));
