import { lengthOf, type Segment } from '../geometry/axis.ts';
import { boundsOfShape, paddedBox } from '../geometry/bounds.ts';
import { type Bvh, buildBvh, searchBvhAlong } from '../geometry/bvh.ts';
import { HeightField, type HeightSpan } from '../geometry/height-field.ts';
import type { Shape } from '../geometry/shape.ts';
import { JOINT_M, POINT_M } from '../geometry/tolerances.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { Model } from '../model/element.ts';
import type { Part } from '../model/part.ts';
import { PAVEMENT_SUNK_M } from '../model/thresholds.ts';
import { isSurveyedGround, ownGroundOver } from './surveyed-ground.ts';

export interface GroundSpan extends HeightSpan {
  readonly part: Part;
  readonly isRoad: boolean;
  /** It is interpolated between the ground levels of other lines. */
  readonly isInferred?: boolean;
}

const heightIn = ({ start, end, startZ, endZ }: HeightSpan, fraction: number): number =>
  startZ + ((endZ - startZ) * (fraction - start)) / (end - start);

/** The top of the terrain, ballast and pavement; and where none is modelled, what tables' ground levels tell. */
export class Ground {
  private readonly modelled: Surfaces;
  private readonly surveyed: Surfaces;
  private readonly surveyedBy: ReadonlyMap<Model, Part>;

  constructor(parts: readonly Part[]) {
    const surveyed = parts.filter(({ element }) => isSurveyedGround(element));
    this.modelled = new Surfaces(parts.filter(({ element }) => !isSurveyedGround(element)));
    this.surveyed = new Surfaces(surveyed);
    this.surveyedBy = new Map(surveyed.map((part) => [part.model, part]));
  }

  get isEmpty(): boolean {
    return this.modelled.isEmpty && this.surveyed.isEmpty;
  }

  at(point: Vec3): GroundSpan | undefined {
    return this.along({ from: point, to: point })[0];
  }

  /**
   * The exact profile over a line, in order. It has holes where there is no ground. For a line along some `pipes`,
   * their own ground levels outrank those of the lines about them.
   */
  along(line: Segment, pipes: readonly Part[] = []): GroundSpan[] {
    const stated = this.statedAlong(line, pipes);
    return this.surveyed.isEmpty ? stated : filled(stated, line, () => this.surveyed.along(line));
  }

  /** The same, without what is inferred. */
  statedAlong(line: Segment, pipes: readonly Part[] = []): GroundSpan[] {
    const modelled = this.modelled.along(line);
    if (this.surveyed.isEmpty) return modelled;
    return filled(modelled, line, () => {
      const own: GroundSpan[] = [];
      for (const { model, element } of pipes) {
        const part = this.surveyedBy.get(model);
        if (!part || !element.groundLine) continue;
        for (const { start, end, startZ, endZ } of ownGroundOver(line, element.groundLine))
          own.push({ start, end, startZ, endZ, part, isRoad: false, isInferred: false });
      }
      return own.sort((a, b) => a.start - b.start);
    });
  }
}

/** A profile, and in its holes what `others` gives. */
function filled(profile: GroundSpan[], line: Segment, others: () => GroundSpan[]): GroundSpan[] {
  const least = Math.min(0.5, JOINT_M / lengthOf(line));
  const whole: GroundSpan[] = [];
  let spans: GroundSpan[] | undefined;
  for (let i = 0; i <= profile.length; i++) {
    let reached = i > 0 ? profile[i - 1].end : 0;
    const holeEnd = i < profile.length ? profile[i].start : 1;
    if (holeEnd - reached > least) {
      spans ??= others();
      for (const span of spans) {
        const [start, end] = [Math.max(reached, span.start), Math.min(holeEnd, span.end)];
        if (end <= start) continue;
        reached = end;
        const { part, isRoad, isInferred } = span;
        whole.push({ start, end, startZ: heightIn(span, start), endZ: heightIn(span, end), part, isRoad, isInferred });
      }
    }
    if (i < profile.length) whole.push(profile[i]);
  }
  return whole;
}

/** The highest of some surfaces. */
class Surfaces {
  private readonly shapes: readonly { readonly shape: Shape; readonly part: Part }[];
  private readonly bvh: Bvh;

  constructor(parts: readonly Part[]) {
    this.shapes = parts.flatMap((part) => part.shapes.map((shape) => ({ shape, part })));
    this.bvh = buildBvh(Float64Array.from(this.shapes.flatMap(({ shape }) => paddedBox(boundsOfShape(shape)))));
  }

  get isEmpty(): boolean {
    return this.shapes.length === 0;
  }

  along(line: Segment): GroundSpan[] {
    if (this.isEmpty) return [];
    const faces: GroundSpan[] = [];
    searchBvhAlong(this.bvh, line.from, line.to, [POINT_M, POINT_M, Infinity], (item) => {
      const { shape, part } = this.shapes[item];
      HeightField.of(shape).forEachSpan(line, ({ start, end, startZ, endZ }) =>
        faces.push({
          start,
          end,
          startZ,
          endZ,
          part,
          isRoad: part.form === 'pavement',
          isInferred: isSurveyedGround(part.element),
        }),
      );
    });
    if (faces.length === 0 || (faces.length === 1 && faces[0].start === 0 && faces[0].end === 1)) return faces;
    faces.sort((a, b) => a.start - b.start);
    const stations = Float64Array.from(faces.flatMap(({ start, end }) => [start, end])).sort();
    // Faces overlap by a hair at their edges, and a line that only grazes a corner is not under that face.
    const least = Math.min(0.5, (20 * POINT_M) / lengthOf(line));
    const profile: GroundSpan[] = [];
    let over: GroundSpan[] = [];
    for (let [i, next, start] = [1, 0, stations[0]]; i < stations.length; i++) {
      const end = stations[i];
      if (end - start < least) continue;
      const middle = (start + end) / 2;
      while (next < faces.length && faces[next].start <= middle) over.push(faces[next++]);
      over = over.filter((face) => face.end > middle);
      if (over.length > 0) profile.push(...topOf(over, start, end));
      start = end;
    }
    return profile;
  }
}

function topOf(faces: readonly GroundSpan[], start: number, end: number): GroundSpan[] {
  const highestAt = (fraction: number) =>
    faces.reduce((a, b) => (heightIn(b, fraction) > heightIn(a, fraction) ? b : a));
  const [first, last] = [highestAt(start), highestAt(end)];
  const [leadAtStart, leadAtEnd] = [start, end].map((fraction) => heightIn(first, fraction) - heightIn(last, fraction));
  if (leadAtStart > POINT_M && leadAtEnd < -POINT_M) {
    const meeting = start + ((end - start) * leadAtStart) / (leadAtStart - leadAtEnd);
    return [...topOf(faces, start, meeting), ...topOf(faces, meeting, end)];
  }
  const middle = (start + end) / 2;
  const top = highestAt(middle);
  const road = top.isRoad
    ? top
    : faces.find((face) => face.isRoad && heightIn(top, middle) - heightIn(face, middle) < PAVEMENT_SUNK_M);
  return [
    {
      start,
      end,
      startZ: heightIn(top, start),
      endZ: heightIn(top, end),
      part: (road ?? top).part,
      isRoad: road !== undefined,
      isInferred: top.isInferred,
    },
  ];
}
