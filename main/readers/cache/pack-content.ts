// A model's content as bytes. V8's own serialiser takes longer over a million small objects than the IFC reader
// does, so elements go into two flat streams, and only the values that they share go through it.

import { Deserializer, Serializer } from 'node:v8';
import type { Shape, Triangles } from '../../../shared/geometry/shape.ts';
import type { Vec3 } from '../../../shared/geometry/vector.ts';
import type { Element, ModelContent } from '../../../shared/model/element.ts';

interface Packed {
  readonly rest: Omit<ModelContent, 'elements'>;
  readonly ids: readonly string[];
  /** Each name, field's name, list of systems, mesh and so on, once. */
  readonly values: readonly unknown[];
  /** Counts, kinds of shape and places in `values`. */
  readonly words: Uint32Array;
  readonly numbers: Float64Array;
}

const [ROD, TUBE, BOX, MESH] = [0, 1, 2, 3];
const ALWAYS_THERE = new Set(['id', 'role', 'className', 'name', 'layer', 'shapes']);

/** A typed array that grows. */
class Stream<Values extends Uint32Array | Float64Array> {
  private values: Values;
  private length = 0;

  constructor(private readonly allocate: (length: number) => Values) {
    this.values = allocate(1024);
  }

  put(value: number): void {
    if (this.length === this.values.length) {
      const larger = this.allocate(2 * this.length);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.length++] = value;
  }

  putAll(values: readonly number[]): void {
    for (let i = 0; i < values.length; i++) this.put(values[i]);
  }

  end(): Values {
    return this.values.slice(0, this.length) as Values;
  }
}

export function packContent({ elements, ...rest }: ModelContent): Buffer {
  const words = new Stream((length) => new Uint32Array(length));
  const numbers = new Stream((length) => new Float64Array(length));
  const places = new Map<unknown, number>();
  const putValue = (value: unknown) => {
    const place = places.get(value) ?? places.size;
    if (place === places.size) places.set(value, place);
    words.put(place);
  };
  const putShape = (shape: Shape) => {
    if (shape.type === 'mesh') {
      words.put(MESH);
      putValue(shape.triangles);
      numbers.putAll(shape.placement);
      return;
    }
    numbers.putAll(shape.from);
    numbers.putAll(shape.to);
    if (shape.type === 'box') {
      words.put(BOX);
      numbers.putAll([...shape.across, shape.widthM, shape.heightM]);
      return;
    }
    words.put(shape.boreRadiusM === undefined ? ROD : TUBE);
    numbers.put(shape.radiusM);
    if (shape.boreRadiusM !== undefined) numbers.put(shape.boreRadiusM);
  };

  for (const element of elements) {
    putValue(element.role);
    putValue(element.className);
    putValue(element.name);
    putValue(element.layer);
    words.put(element.shapes.length);
    for (const shape of element.shapes) putShape(shape);
    for (const field in element) {
      if (ALWAYS_THERE.has(field)) continue;
      words.put(1);
      putValue(field);
      putValue(element[field as keyof Element]);
    }
    words.put(0);
  }
  const ids = elements.map(({ id }) => id);
  const packed: Packed = { rest, ids, values: [...places.keys()], words: words.end(), numbers: numbers.end() };
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(packed);
  return serializer.releaseBuffer();
}

export function unpackContent(bytes: Buffer): ModelContent {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  const { rest, ids, values, words, numbers }: Packed = deserializer.readValue();
  let [word, number] = [0, 0];
  const value = <Value>() => values[words[word++]] as Value;
  const point = (): Vec3 => [numbers[number++], numbers[number++], numbers[number++]];
  const shape = (): Shape => {
    const kind = words[word++];
    if (kind === MESH) {
      return { type: 'mesh', triangles: value<Triangles>(), placement: point().concat(point(), point(), point()) };
    }
    const from = point();
    const to = point();
    if (kind === ROD) return { type: 'cylinder', from, to, radiusM: numbers[number++] };
    if (kind === TUBE)
      return { type: 'cylinder', from, to, radiusM: numbers[number++], boreRadiusM: numbers[number++] };
    return { type: 'box', from, to, across: point(), widthM: numbers[number++], heightM: numbers[number++] };
  };
  const shapes = () => {
    const length = words[word++];
    return length === 1 ? [shape()] : Array.from({ length }, shape);
  };

  const elements = ids.map((id) => {
    const element: Element & Record<string, unknown> = {
      id,
      role: value(),
      className: value(),
      name: value(),
      layer: value(),
      shapes: shapes(),
    };
    while (words[word++] === 1) element[value<string>()] = value();
    return element;
  });
  return { ...rest, elements };
}
