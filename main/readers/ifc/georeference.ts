import { type Affine, IDENTITY, turnAndShift } from '../../../shared/geometry/affine.ts';
import type { Vec3 } from '../../../shared/geometry/vector.ts';
import type { Text } from '../../../shared/text.ts';
import { axisPlacement, type Geometry } from './geometry/primitives.ts';
import { sizeOfUnit } from './units.ts';
import { orUndefined } from './unreadable.ts';

/** A projection's scale lies this near to 1. Any other figure is a ratio of units, which are applied already. */
const GRID_SCALE_RANGE = 0.01;
/** No site is this wide, so coordinates this large are a map's. */
const SURVEY_M = 100_000;

const CONVERSION_FIELDS = ['Eastings', 'Northings', 'OrthogonalHeight', 'XAxisAbscissa', 'XAxisOrdinate', 'Scale'];

const ALREADY_ON_MAP: Text = {
  en: 'its map conversion was ignored, because its elements already have map coordinates',
  zh: '已忽略其地图转换，因为构件本身已使用地图坐标',
};

/** From the file's coordinates, in metres, to the site's. `samplePoint` finds some element's place before it. */
export function readGeoreference(geometry: Geometry, samplePoint: () => Vec3): { toSite: Affine; warning?: Text } {
  const { file, unitM } = geometry;
  const stated = statedConversion(geometry);
  const [east, north, height, cos, sin, statedScale] = (stated?.values ?? []).map((value) => value || 0);
  const turnRad = Math.atan2(sin, cos);
  if (!stated || (east === 0 && north === 0 && height === 0 && Math.abs(turnRad) < 1e-12)) {
    const context = file.all('IFCGEOMETRICREPRESENTATIONCONTEXT').find((id) => file.number(id, 2) === 3);
    const world = file.ref(context ?? 0, 4);
    return { toSite: orUndefined(() => axisPlacement(geometry, world)) ?? IDENTITY };
  }

  const isNearOne = (value: number) => Math.abs(value - 1) < GRID_SCALE_RANGE;
  const mapUnitM = stated.mapUnitM || (isNearOne(statedScale / unitM) ? 1 : unitM);
  const scaleFactor = [(statedScale * mapUnitM) / unitM, statedScale].find(isNearOne) ?? 1;
  const origin: Vec3 = [east * mapUnitM, north * mapUnitM, height * mapUnitM];
  if (Math.hypot(origin[0], origin[1]) > 2 * SURVEY_M) {
    const [x, y] = samplePoint();
    if (Math.hypot(x - origin[0], y - origin[1]) < SURVEY_M) return { toSite: IDENTITY, warning: ALREADY_ON_MAP };
  }
  return { toSite: turnAndShift(turnRad, origin, scaleFactor) };
}

function statedConversion({ file }: Geometry): { values: number[]; mapUnitM: number } | undefined {
  const conversions = file.all('IFCMAPCONVERSION', 'IFCMAPCONVERSIONSCALED');
  const conversion = conversions.find((id) => file.number(file.ref(id, 0), 2) === 3) ?? conversions[0];
  if (conversion) {
    const values = CONVERSION_FIELDS.map((_, field) => file.number(conversion, 2 + field));
    return { values, mapUnitM: sizeOfUnit(file, file.ref(file.ref(conversion, 1), 6)) };
  }
  if (!file.index.schema.startsWith('IFC2X3')) return undefined;
  // IFC2X3 has no such record, and buildingSMART's guide puts its fields in a property set.
  const set = file.all('IFCPROPERTYSET').find((id) => /^epset_mapconversion$/i.test(file.text(id, 2)));
  if (!set) return undefined;
  const properties = new Map(file.refs(set, 4).map((id) => [file.text(id, 0), id]));
  return {
    values: CONVERSION_FIELDS.map((field) => file.number(properties.get(field) ?? 0, 2)),
    mapUnitM: sizeOfUnit(file, file.ref(properties.get('Eastings') ?? 0, 3)),
  };
}
