import type { Finding } from '../../api/result.ts';
import { turnAndShift } from '../../geometry/affine.ts';
import type { Shape } from '../../geometry/shape.ts';
import { transformShape } from '../../geometry/transform-shape.ts';
import { addScaled, cross, directionOf, distance, dot, subtract, UP, type Vec3 } from '../../geometry/vector.ts';
import { SIDE_COLOURS } from '../side-colours.ts';
import { formatMetres } from '../wording.ts';
import { drawDimension, step } from './dimensions.ts';
import { nameMeasurement } from './measurement.ts';
import { cutOutline, type Outline, shadowOutline } from './outlines.ts';
import { Panel, type Pixel, type Rectangle } from './panel.ts';
import type { Passing } from './section-plane.ts';
import type { Piece, Surroundings } from './surroundings.ts';
import { badge, FAINT_INK, label, path, polygon, polyline, textWidth } from './svg.ts';

export const ACTUAL_COLOUR = '#c92a2a';
export const REQUIRED_COLOUR = '#2b8a3e';
const TINTS = { a: { cut: '#ffc9a3', beyond: '#ffeee0' }, b: { cut: '#a9d1f5', beyond: '#e3f0fc' } };
const CIRCLE_SIDES = 48;
const LEAST_VIEW_M = 0.35;
/** Of the frame's width and height, the shares that the two sides and the dimensions may fill. */
const FILLED = [0.56, 0.72];
const LEVEL_SIZE = 12;

export interface SectionSubject {
  readonly finding: Finding;
  readonly runs: Readonly<Record<'a' | 'b', Passing | null>>;
  readonly through: Vec3;
  readonly right: Vec3;
  readonly sideOf: (piece: Piece) => 'a' | 'b' | undefined;
}

/** The upright section through the link: both sides, what else it cuts, their levels, and the two distances. */
export function drawSection(frame: Rectangle, subject: SectionSubject, surroundings: Surroundings): string {
  const { finding, runs, sideOf } = subject;
  const measured = measuredLine(subject);
  const panel = fitPanel(frame, subject, measured.requiredEnd);
  const depthM = Math.max(0.3, runs.a?.sizeM ?? 0, runs.b?.sizeM ?? 0);
  // From sky to deep ground, since a cut is filled by counting the surfaces above each point.
  const box = panel.box(depthM).with(2, -Infinity).with(5, Infinity);
  const [low, high] = [panel.box(0)[2], panel.box(0)[5]];
  const pieces = surroundings.piecesIn(box.with(2, low).with(5, high));
  const place = (shape: Shape) => surroundings.trianglesIn(shape, box, (point) => panel.place(point), CIRCLE_SIDES);
  const cut = ({ shape, part }: Piece, triangles = place(shape)) =>
    cutOutline(panel, triangles, shape.type !== 'mesh' ? 'convex' : part.kind === 'ground' ? 'ground' : 'solid');
  const paint = (outlines: readonly Outline[], fill: string, stroke: string, width: number, dashes?: string) =>
    outlines.map((outline) => path(outline.fill, { fill, 'fill-rule': 'evenodd' })).join('') +
    path(outlines.map((outline) => outline.stroke).join(''), {
      stroke,
      'stroke-width': width,
      'stroke-dasharray': dashes,
    });
  const others = (...kinds: string[]) =>
    pieces.filter((piece) => !sideOf(piece) && kinds.includes(piece.part.kind)).map((piece) => cut(piece));

  // A pipe is drawn over the structure that it enters.
  const names =
    finding.a.kind === 'pipe' || finding.a.kind === 'fitting' ? (['b', 'a'] as const) : (['a', 'b'] as const);
  const sides = names.map((name) => {
    const own = pieces.filter((piece) => sideOf(piece) === name).map((piece) => ({ piece, faces: place(piece.shape) }));
    const isVolume = finding[name].kind === 'ground' || finding[name].kind === 'keepout';
    const cuts = own.map(({ piece, faces }) => cut(piece, faces));
    const shadows = isVolume
      ? []
      : own.map(({ piece, faces }) => shadowOutline(panel, faces, depthM, piece.shape.type !== 'mesh'));
    return { name, own, cuts, shadows, tint: isVolume ? TINTS[name].beyond : TINTS[name].cut };
  });
  const { fix } = finding;
  const moved = (sides.find(({ name }) => name === fix?.move)?.own ?? []).map(({ piece }) =>
    cut({ ...piece, shape: transformShape(piece.shape, turnAndShift(0, fix?.by ?? [0, 0, 0])) }),
  );

  const grounds = sides.filter(({ name }) => finding[name].kind === 'ground');
  const dimensions = drawDimensions(panel, subject, measured);
  const taken = [...dimensions.map(({ at }) => at), ...finding.link.map((point) => panel.pixel(point))];
  return [
    paint(others('ground'), '#f5f0e6', '#9c8a6a', 1.2),
    ...grounds.map(({ cuts, tint }) => paint(cuts, tint, 'none', 0)),
    ...sides.flatMap(({ name, shadows }) =>
      shadows.map(
        ({ fill, stroke }) =>
          path(fill, { fill: TINTS[name].beyond }) + path(stroke, { stroke: TINTS[name].cut, 'stroke-width': 1 }),
      ),
    ),
    paint(others('obstacle'), '#e9ecef', '#adb5bd', 0.8),
    paint(others('keepout'), 'none', '#d6336c', 0.8, '6 3'),
    paint(others('pipe', 'fitting'), '#dee2e6', '#868e96', 0.8),
    ...sides.map((side) => paint(side.cuts, grounds.includes(side) ? 'none' : side.tint, SIDE_COLOURS[side.name], 1.6)),
    // Where the two overlap, the one beneath still shows its edge.
    paint(sides[0].cuts, 'none', SIDE_COLOURS[sides[0].name], 1.2, '4 3'),
    paint(moved, 'none', REQUIRED_COLOUR, 1.2, '2 3'),
    drawLevels(panel, subject),
    ...dimensions.map(({ lines }) => lines),
    ...dimensions.map(({ figure }) => figure),
    ...sides.map(({ name, cuts, shadows }) => {
      const cutPixels = cuts.flatMap(({ pixels }) => pixels);
      const pixels = cutPixels.length > 0 ? cutPixels : shadows.flatMap(({ pixels }) => pixels);
      const near = panel.pixel(runs[name]?.centre ?? finding.link[name === 'a' ? 0 : 1]);
      return nameSide(panel, name, near, pixels, taken);
    }),
  ].join('');
}

/** The required distance is laid off from the side that stays, towards the one that could move. */
function measuredLine({ finding, right }: SectionSubject) {
  const { link, b, direction, required, actual } = finding;
  const [from, to] = b.kind === 'pipe' || b.kind === 'fitting' ? link : [link[1], link[0]];
  const usual: Vec3 = direction === 'horizontal' ? right : [0, 0, -1];
  const along = distance(from, to) > 1e-4 ? directionOf(from, to) : usual;
  // An overlap's link runs the other way, and a pipe that stands out of the ground must go down.
  const requiredEnd = required ? addScaled(from, along, (actual ?? 0) < 0 ? -required : required) : null;
  return { from, to, along, requiredEnd };
}

function fitPanel(
  frame: Rectangle,
  { finding, runs, through, right }: SectionSubject,
  requiredEnd: Vec3 | null,
): Panel {
  const discs = [
    ...finding.link.map((centre) => ({ centre, sizeM: LEAST_VIEW_M / 2 })),
    ...(requiredEnd ? [{ centre: requiredEnd, sizeM: 0 }] : []),
    ...[runs.a, runs.b].flatMap((run) => run ?? []),
  ];
  const [across, upwards] = [right, UP].map((axis) => {
    const ends = discs.flatMap(({ centre, sizeM }) =>
      [-0.5, 0.5].map((share) => dot(subtract(centre, through), axis) + share * sizeM),
    );
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    return { middleM: (low + high) / 2, spanM: Math.max(LEAST_VIEW_M, high - low) };
  });
  const pixelsPerMetre = Math.min((FILLED[0] * frame.width) / across.spanM, (FILLED[1] * frame.height) / upwards.spanM);
  // Shifted to the right, clear of the levels.
  const acrossM = across.middleM - (0.05 * frame.width) / pixelsPerMetre;
  const centre = addScaled(addScaled(through, right, acrossM), UP, upwards.middleM);
  return new Panel(frame, centre, [right, UP, cross(right, UP)], pixelsPerMetre);
}

function drawDimensions(panel: Panel, { finding, runs }: SectionSubject, line: ReturnType<typeof measuredLine>) {
  const { value } = nameMeasurement(finding);
  const from = panel.pixel(line.from);
  const [dx, dy] = step(panel.pixel(addScaled(line.from, line.along, 1)), from, -1);
  const along: Pixel = [dx / Math.hypot(dx, dy), dy / Math.hypot(dx, dy)];
  const lengthPixels = distance(line.from, line.to) * panel.pixelsPerMetre;
  const sizePixels = Math.max(runs.a?.sizeM ?? 0, runs.b?.sizeM ?? 0) * panel.pixelsPerMetre;
  // A link with room for its figure is its own dimension line.
  const offsetPixels = lengthPixels > 70 ? 0 : Math.min(80, sizePixels / 2 + 10);
  const actual = { from, along, lengthPixels, offsetPixels, words: value, colour: ACTUAL_COLOUR };
  if (!value) return [];
  if (!finding.required) return [drawDimension(panel, actual)];
  const required = {
    from,
    along: (finding.actual ?? 0) < 0 ? step([0, 0], along, -1) : along,
    lengthPixels: finding.required * panel.pixelsPerMetre,
    offsetPixels: -Math.min(80, Math.max(22, sizePixels / 2 + 10)),
    words: `≥ ${formatMetres(finding.required)} m`,
    colour: REQUIRED_COLOUR,
    isDashed: true,
  };
  return [drawDimension(panel, required), drawDimension(panel, actual)];
}

/** A run's level is that of its centre line; any other side's, that of its end of the link. */
function drawLevels(panel: Panel, { finding, runs }: SectionSubject): string {
  const isInPlan = finding.direction === 'horizontal' && finding.rule?.measure === 'plan';
  const levels = (['a', 'b'] as const)
    .flatMap((name, i) => {
      const point = runs[name]?.centre ?? finding.link[i];
      const words = `${point[2].toFixed(3).replace(/^-(?=[0.]+$)/, '')}`;
      return runs[name] || !isInPlan ? [{ name, pixel: panel.pixel(point), words, end: finding.link[i] }] : [];
    })
    .sort((a, b) => a.pixel[1] - b.pixel[1]);
  return levels
    .map(({ name, pixel: [x, y], words, end }, i) => {
      if (i > 0 && words === levels[0].words) return '';
      const left = panel.frame.x + 4;
      // The lower of two near levels hangs its figure beneath its line.
      const up = i > 0 && y - levels[0].pixel[1] < 22 ? -1 : 1;
      const mark = polygon([
        [left + 6, y],
        [left + 1, y - 8 * up],
        [left + 11, y - 8 * up],
      ]);
      // A link in plan is level, so it may pass above or below the run that it measures.
      const [endX, endY] = panel.pixel(end);
      const dropLine = isInPlan
        ? polyline([
            [endX, endY],
            [endX, y],
          ])
        : '';
      return (
        path(
          polyline([
            [left, y],
            [x, y],
          ]),
          { stroke: FAINT_INK, 'stroke-width': 0.6, 'stroke-dasharray': '9 3 2 3' },
        ) +
        path(dropLine, { stroke: FAINT_INK, 'stroke-width': 0.7 }) +
        path(mark, { fill: SIDE_COLOURS[name] }) +
        label([left + 16 + textWidth(words, LEVEL_SIZE) / 2, y - 9 * up], words, LEVEL_SIZE, FAINT_INK)
      );
    })
    .join('');
}

/** Puts the side's letter in a clear place, with a line to the side. Adds that place to `taken`. */
function nameSide(panel: Panel, name: 'a' | 'b', near: Pixel, outline: readonly Pixel[], taken: Pixel[]): string {
  const apart = (a: Pixel, b: Pixel) => Math.hypot((a[0] - b[0]) / 1.5, a[1] - b[1]);
  const room = (pixel: Pixel) => Math.min(...taken.map((other) => apart(pixel, other)));
  const stride = Math.ceil(outline.length / 100);
  const candidates = [
    ...outline.filter((_, i) => i % stride === 0),
    // A long straight edge has corners only at its ends.
    ...outline
      .slice(1, 8)
      .flatMap((to, i) => [0.25, 0.5, 0.75].map((share) => step(outline[i], step(to, outline[i], -1), share))),
  ];
  const score = (pixel: Pixel) => Math.min(room(pixel), 45) - 0.12 * apart(pixel, near);
  const anchor = candidates.reduce((a, b) => (score(b) > score(a) ? b : a), candidates[0] ?? near);
  const away = step(anchor, near, -1);
  const at = panel.keepInside(step(anchor, away, 9 / (Math.hypot(...away) || 1)), 12);
  taken.push(at);
  return badge(at, name.toUpperCase(), SIDE_COLOURS[name]);
}
