// An ACIS solid needs a solid modeller to be checked, but its vertices, circles, spheres and tori tell where it is.

import { type Affine, IDENTITY, transformPoint } from '../../../shared/geometry/affine.ts';
import { boundsOfPoints } from '../../../shared/geometry/bounds.ts';
import type { Bounds } from '../../../shared/geometry/shape.ts';
import { addScaled, cross, normalize, scale, type Vec3 } from '../../../shared/geometry/vector.ts';
import { MAX_MAGNITUDE, type Records } from './records.ts';

/** The ACIS text of the entity at the cursor. Up to AutoCAD 2010 it is in the entity, under a simple cipher. */
export function ownAcisText(records: Records): string {
  const lines: string[] = [];
  for (let i = 0; i < records.count; i++) {
    if (records.codes[i] !== 1 && records.codes[i] !== 3) continue;
    const ciphered = Buffer.from(records.bytesAt(i).toString('latin1').replaceAll('^ ', '^'), 'latin1');
    const plain = Buffer.from(ciphered.map((byte) => (byte <= 32 ? byte : 159 - byte))).toString('latin1');
    lines.push(records.codes[i] === 1 ? `\n${plain}` : plain);
  }
  return lines.join('');
}

/** Later files keep it in binary form in a section of its own, under the entity's handle. */
export function storedAcisTexts(records: Records): Map<string, string> {
  const texts = new Map<string, string>();
  for (; records.type !== ''; records.next()) {
    if (!records.is('ACDSRECORD')) continue;
    const chunks: Buffer[] = [];
    for (let i = records.find(310); i >= 0; i = records.find(310, i + 1)) chunks.push(records.bytesAt(i));
    texts.set(records.text(320), textOfBinary(Buffer.concat(chunks)));
  }
  return texts;
}

const BINARY_HEADER_BYTES = 31;
const END_OF_RECORD = 0x11;
const POINTER = 0x0c;
const TYPE_PREFIX = 0x0e;
const DOUBLES_BY_TAG: Readonly<Record<number, number>> = { 6: 1, 19: 3, 20: 3, 22: 2 };
/** The bytes in which each kind of text gives its length. */
const LENGTH_BYTES_BY_TAG: Readonly<Record<number, number>> = { 7: 1, 8: 2, 9: 4, 13: 1, 14: 1, 18: 4 };
const SKIPPED_BYTES_BY_TAG: Readonly<Record<number, number>> = { 2: 1, 3: 2, 4: 4, 5: 4, 12: 4, 21: 4, 23: 8 };

/** As much of the text form as `acisRange` reads. */
function textOfBinary(data: Buffer): string {
  const words: string[] = [];
  for (let at = BINARY_HEADER_BYTES; at < data.length; ) {
    const tag = data[at++];
    const [doubles = 0, lengthBytes = 0] = [DOUBLES_BY_TAG[tag], LENGTH_BYTES_BY_TAG[tag]];
    if (at + 8 * doubles + lengthBytes > data.length) break;
    for (let i = 0; i < doubles; i++, at += 8) words.push(`${data.readDoubleLE(at)} `);
    if (lengthBytes > 0) {
      const end = at + lengthBytes + data.readUIntLE(at, lengthBytes);
      words.push(data.toString('latin1', at + lengthBytes, end), tag === TYPE_PREFIX ? '-' : ' ');
      at = end;
    }
    if (tag === END_OF_RECORD) words.push('#');
    if (tag === POINTER) words.push('$ ');
    at += SKIPPED_BYTES_BY_TAG[tag] ?? 0;
  }
  return words.join('');
}

/** A box about the solid. An arc counts as its whole circle, and a free-form face only by its corners. */
export function acisRange(text: string, unitM: number): Bounds | undefined {
  const records = text.split('#').map((record) => {
    const fields = record.slice(record.lastIndexOf('$')).trim().split(/\s+/).slice(1);
    return { type: /^\s*(?:-\d+\s+)?(\S*)/.exec(record)?.[1], numbers: fields.map(Number).filter(Number.isFinite) };
  });
  // Nine numbers of rotation, three of translation and a scale.
  const transform = records.find(({ type }) => type === 'transform')?.numbers.slice(-13) ?? [];
  const placement: Affine =
    transform.length === 13
      ? transform.slice(0, 12).map((value, i) => (i < 9 ? value * transform[12] : value))
      : IDENTITY;

  const corners: Vec3[] = [];
  for (const { type, numbers } of records) {
    const vectorAt = (i: number): Vec3 => [numbers[i], numbers[i + 1], numbers[i + 2]];
    const include = (semiAxes: readonly Vec3[], radius = 0) => {
      const centre = transformPoint(placement, vectorAt(0));
      const ends = semiAxes.map((axis) => transformPoint(placement, addScaled(vectorAt(0), axis, 1)));
      const reach = (k: number) =>
        Math.hypot(...ends.map((end) => end[k] - centre[k])) + Math.abs(radius * (transform[12] ?? 1));
      for (const side of [-1, 1]) corners.push(scale(addScaled(centre, [reach(0), reach(1), reach(2)], side), unitM));
    };
    if (type === 'point') include([]);
    else if (type === 'sphere-surface') include([], numbers[3]);
    else if (type === 'ellipse-curve') include([vectorAt(6), scale(cross(vectorAt(3), vectorAt(6)), numbers[9])]);
    else if (type === 'torus-surface') {
      const u = scale(normalize(vectorAt(8)), numbers[6]);
      include([u, cross(vectorAt(3), u)], numbers[7]);
    }
  }
  const sound = corners.filter((corner) => corner.every((value) => Math.abs(value) <= MAX_MAGNITUDE));
  return sound.length > 0 ? boundsOfPoints(sound) : undefined;
}
