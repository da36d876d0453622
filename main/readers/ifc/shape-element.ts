import { cached } from '../../../shared/collections.ts';
import { type Affine, compose, IDENTITY, invert } from '../../../shared/geometry/affine.ts';
import { boundsOf, boundsOfPoints } from '../../../shared/geometry/bounds.ts';
import { transformShape } from '../../../shared/geometry/transform-shape.ts';
import { distance, type Vec3 } from '../../../shared/geometry/vector.ts';
import { moveBounds } from '../../../shared/model/move-element.ts';
import type { Text } from '../../../shared/text.ts';
import { isRegion } from './classes.ts';
import type { Describer, Draft } from './describe.ts';
import { type Bodies, placeBody, toolsOf } from './geometry/bodies.ts';
import type { Placements } from './geometry/placements.ts';
import { columnOf, type Geometry } from './geometry/primitives.ts';
import { readProfiles } from './geometry/profiles.ts';
import { bodiesAmong, centreLineOf, itemsOf, representationsOf, statedRange } from './geometry/representations.ts';
import type { ItemShapes } from './geometry/solids.ts';
import { addCovering, sheathsAmong } from './lagging.ts';
import { alongDuct, placePipe } from './pipe-shapes.ts';
import type { Relations } from './relations.ts';
import { orUndefined, Unreadable } from './unreadable.ts';

const ONLY_A_BOX: Text = { en: 'the file gives only its bounding box', zh: '文件中只有它的包围盒' };
const NO_BODY: Text = { en: 'the file gives it no 3D body', zh: '文件中没有它的三维形体' };

const LACKS_FACES: Text = {
  en: 'the file calls its solid closed, but faces are missing from it',
  zh: '文件称其实体是封闭的，但它缺少部分表面',
};
const FALLS_SHORT: Text = {
  en: 'its body is far smaller than the bounding box that the file gives it',
  zh: '其形体远小于文件给出的包围盒',
};
/** Exporters' boxes are loose, so a body falls short only if it spans less than this share of one, by more than this. */
const [LEAST_BOX_FRACTION, BOX_SLACK_M] = [0.5, 0.05];

/** Whether nothing in the file stands for its volume. */
export const lacksBody = ({ unreadable }: Draft): boolean => unreadable?.reason === NO_BODY;

/** Whether a body was meant, and could not be read. */
export const isBroken = ({ unreadable }: Draft): boolean =>
  unreadable !== undefined && unreadable.reason !== NO_BODY && unreadable.reason !== ONLY_A_BOX;

/** Gives elements their shapes, in site coordinates, and their layers. */
export class Shaper {
  /** Those that keep something which should have been cut away. */
  readonly uncut: Draft[] = [];
  private readonly layerNames = new Map<number, string>();

  constructor(
    private readonly geometry: Geometry,
    private readonly relations: Relations,
    private readonly placements: Placements,
    private readonly bodies: Bodies,
    private readonly describer: Describer,
  ) {}

  shape(id: number, element: Draft): void {
    try {
      this.read(id, element);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      element.unreadable = { reason: error.reason, range: this.placeOf(id) };
    }
  }

  /** For a pipe or fitting with no representation. */
  markShapeless(id: number, element: Draft): void {
    element.unreadable = { reason: NO_BODY, range: this.placeOf(id) };
  }

  private read(id: number, element: Draft): void {
    const { geometry } = this;
    const { file } = geometry;
    const placementId = file.ref(id, 5);
    const representations = representationsOf(file, id);
    if (representations.length === 0) return;
    const bodies = bodiesAmong(file, representations);
    const items = itemsOf(file, bodies);
    const layer = this.layerOf(bodies, items) ?? this.layerOf(representations, []);
    if (layer) element.layer = cached(this.layerNames, layer, () => file.text(layer, 0)) || element.layer;

    const placement = this.placements.of(placementId);
    const isPipe = element.role === 'segment';
    const body = this.bodyOf(id, items, element, placement);
    if (body.isUncut) this.uncut.push(element);
    const sheaths = element.insulationM ? sheathsAmong(body.shapes, element.insulationM) : [];
    const core = sheaths.length > 0 ? body.shapes.filter((shape) => !sheaths.includes(shape)) : body.shapes;
    if (sheaths.length > 0)
      addCovering(
        element,
        sheaths.map((shape) => transformShape(shape, placement)),
      );
    let shapes = isPipe ? placePipe(core, placement) : core.map((shape) => transformShape(shape, placement));
    const mayBePipe = isPipe || element.role === 'unknown';
    if (mayBePipe && shapes.length === 1 && shapes[0].type === 'box') {
      const ends = this.endsOf(id, representations, placement);
      shapes = [alongDuct(shapes[0], ends, this.describer.stated(id).lengthM)];
    }
    element.shapes = shapes;
    const fault = body.fault ?? this.shortfall(body, representations.length > bodies.length ? representations : []);
    if (shapes.length > 0 && !fault) return;

    const centreLine =
      mayBePipe && shapes.length === 0 && orUndefined(() => centreLineOf(geometry, representations, placement));
    if (centreLine) this.setCentreLine(id, element, centreLine);
    if (centreLine && !fault) return;
    const box = orUndefined(() => statedRange(geometry, representations, placement));
    // A site's outline or a room's plan was never meant as a body.
    if (!fault && (element.role === 'space' || isRegion(element))) return;
    const ranges = [
      box,
      body.faultRange && moveBounds(body.faultRange, placement),
      shapes.length > 0 && boundsOf(shapes),
    ];
    const corners = [...ranges.flatMap((range) => (range ? [range.min, range.max] : [])), ...(centreLine || [])];
    const range = corners.length > 0 ? boundsOfPoints(corners) : this.placeOf(id);
    element.unreadable = { reason: fault ?? (box ? ONLY_A_BOX : NO_BODY), range };
  }

  /** Where the body is less than the file says: not closed, or far within a bounding box among `representations`. */
  private shortfall({ shapes, isOpen }: ItemShapes, representations: readonly number[]): Text | undefined {
    if (isOpen && shapes.length === 1 && shapes[0].type === 'mesh') return LACKS_FACES;
    const box =
      shapes.length > 0 &&
      representations.length > 0 &&
      orUndefined(() => statedRange(this.geometry, representations, IDENTITY));
    if (!box) return undefined;
    const [boxM, bodyM] = [box, boundsOf(shapes)].map(({ min, max }) => distance(min, max));
    return bodyM < LEAST_BOX_FRACTION * boxM - BOX_SLACK_M ? FALLS_SHORT : undefined;
  }

  private bodyOf(id: number, items: readonly number[], { role }: Draft, placement: Affine): ItemShapes {
    const use = role === 'segment' ? 'pipe' : role === 'unknown' ? 'unknown' : 'solid';
    const body = this.bodies.of(items, use);
    const { openingsOf, wholeOf } = this.relations;
    // A tap's hole would only cost a pipe its exact shape.
    if (use === 'pipe' || openingsOf.size === 0 || body.shapes.length === 0) return body;
    // A wall's openings also pass through the layers that it is made of.
    const hosts = role === 'solid' ? [id, wholeOf.get(id) ?? 0] : [id];
    const tools = hosts
      .flatMap((host) => openingsOf.get(host) ?? [])
      .map((opening) => orUndefined(() => toolsOf(this.openingIn(opening, placement))));
    const isUncut = body.isUncut || tools.includes(undefined);
    return tools.length > 0
      ? this.bodies.cut(
          { ...body, isUncut },
          tools.flatMap((each) => each ?? []),
          use,
        )
      : body;
  }

  /** In the coordinates of a host that has this placement. */
  private openingIn(opening: number, host: Affine): ItemShapes {
    const { file } = this.geometry;
    // A Reference shape marks an opening that the exporter has cut already.
    const bodies = bodiesAmong(file, representationsOf(file, opening)).filter(
      (body) => file.text(body, 1) !== 'Reference',
    );
    return placeBody(
      this.bodies.of(itemsOf(file, bodies), 'tool'),
      compose(invert(host), this.placements.of(file.ref(opening, 5))),
    );
  }

  /** A layer is assigned to a representation, to its items, or within the map that an item places. */
  private layerOf(representations: readonly number[], items: readonly number[], mapsLeft = 2): number | undefined {
    const { layerOf } = this.relations;
    for (const id of representations) if (layerOf.get(id)) return layerOf.get(id);
    for (const id of items) if (layerOf.get(id)) return layerOf.get(id);
    const { file } = this.geometry;
    const mapped = mapsLeft > 0 && items.find((item) => file.type(item) === 'IFCMAPPEDITEM');
    if (!mapped) return undefined;
    const inner = file.ref(file.ref(mapped, 0), 1);
    return this.layerOf([inner], file.refs(inner, 3), mapsLeft - 1);
  }

  private endsOf(id: number, representations: readonly number[], placement: Affine): Vec3[] {
    const ports = (this.relations.portsOf.get(id) ?? []).flatMap((port) => {
      const place = this.placeOf(port);
      return place ? [place.min] : [];
    });
    const axis =
      representations.length > 1 && orUndefined(() => centreLineOf(this.geometry, representations, placement));
    return axis ? [...ports, axis[0], axis[axis.length - 1]] : ports;
  }

  private setCentreLine(id: number, element: Draft, centreLine: readonly Vec3[]): void {
    element.centreLine = centreLine;
    const profileId = this.describer.material(id)?.profile;
    const profiles = profileId ? orUndefined(() => readProfiles(this.geometry, profileId)) : undefined;
    const profile = profiles?.length === 1 ? profiles[0] : undefined;
    const { widthM, heightM } = profile?.type === 'rectangle' ? profile : this.describer.stated(id);
    if (profile?.type === 'circle') element.outerDiameterM ??= 2 * profile.radiusM;
    else if (widthM && heightM) element.section = { widthM, heightM };
  }

  /** A product's origin, as a range of no size. */
  private placeOf(id: number) {
    const placement = this.geometry.file.ref(id, 5);
    const origin = placement ? orUndefined(() => columnOf(this.placements.of(placement), 3)) : undefined;
    return origin && { min: origin, max: origin };
  }
}
