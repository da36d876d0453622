import type { Vec3 } from '../../../shared/geometry/vector.ts';
import { InputError } from '../../../shared/input-error.ts';
import type { ModelContent } from '../../../shared/model/element.ts';
import type { Text } from '../../../shared/text.ts';
import { MAX_ELEMENTS } from '../../limits.ts';
import type { ReadRequest } from '../reader.ts';
import { mergeAssemblies } from './assemblies.ts';
import { ELEMENT_CLASSES, isRegion, NO_ELEMENT } from './classes.ts';
import { Describer, type Draft } from './describe.ts';
import { Mesher } from './general/mesher.ts';
import { Bodies } from './geometry/bodies.ts';
import { Placements } from './geometry/placements.ts';
import { columnOf, type Geometry } from './geometry/primitives.ts';
import { readGeoreference } from './georeference.ts';
import { applyInsulation } from './insulation.ts';
import { openIfc } from './open-ifc.ts';
import { readPlaces } from './places.ts';
import { type Relations, readRelations } from './relations.ts';
import { isBroken, Shaper } from './shape-element.ts';
import type { StepFile } from './step/step-file.ts';
import { startPipeThreads } from './threads/pipe-threads.ts';
import { readUnits } from './units.ts';
import { orUndefined } from './unreadable.ts';
import { GARBLED_TEXT, NO_UNIT, repeatedNumbers, shapelessElements, uncutOpenings } from './warnings.ts';

/** Records that nearly always need web-ifc. */
const NEEDS_WEB_IFC = /^IFC(BOOLEAN|ADVANCEDBREP|RELVOIDS)/;
const PRODUCTS_PER_REPORT = 4096;

/** `isDirect` false leaves every solid to web-ifc: the second opinion that direct reading is tested against. */
export async function readIfc(
  { bytes, path, encoding, jobs, onFraction }: ReadRequest,
  isDirect = true,
): Promise<ModelContent> {
  const file = await openIfc(bytes, path, encoding);
  const products = productsOf(file);
  if (products.length > MAX_ELEMENTS) {
    throw new InputError(path, {
      en: `it holds more than ${MAX_ELEMENTS} elements; split it`,
      zh: `构件超过 ${MAX_ELEMENTS} 个，请拆分`,
    });
  }
  const { lengthM, angleRad } = readUnits(file);
  const isFromRevit = file.all('IFCAPPLICATION').some((id) => file.text(id, 3) === 'Revit');
  const geometry: Geometry = { file, unitM: lengthM || 1, angleRad, isFromRevit };
  const { toSite, warning } = readGeoreference(geometry, () => samplePoint(geometry, products));
  const warnings: Text[] = [];
  if (!lengthM) warnings.push(NO_UNIT);
  if (warning) warnings.push(warning);
  if (file.index.repeats > 0) warnings.push(repeatedNumbers(file.index.repeats));

  const mesher = new Mesher(geometry, jobs);
  const helpers = isDirect ? startPipeThreads(geometry, toSite, products, jobs) : null;
  try {
    if (jobs > 1 && file.index.typeNames.some((name) => NEEDS_WEB_IFC.test(name))) mesher.warmUp();
    const relations = readRelations(file);
    const placements = new Placements(geometry, toSite);
    const { storeys, placeIn } = readPlaces(geometry, relations, placements);
    const describer = new Describer(geometry, relations, placeIn);
    const bodies = new Bodies(geometry, isDirect);
    const shaper = new Shaper(geometry, relations, placements, bodies, describer);

    const drafts = new Map<number, Draft>();
    let waiting: [number, Draft][] = [];
    // A building's own body is its mass, which counts only where nothing stands in it.
    const occupied = new Set(
      file.all('IFCRELCONTAINEDINSPATIALSTRUCTURE').map((id) => placeIn(file.ref(id, 5)).building),
    );
    products.forEach((id, done) => {
      if (done % PRODUCTS_PER_REPORT === 0) onFraction?.((done - waiting.length) / products.length);
      const element = describer.describe(id);
      if (!element || (element.className === 'IfcBuilding' && occupied.has(element.id))) return;
      drafts.set(id, element);
      if (!shaper.shape(id, element, helpers?.board.take(done))) waiting.push([id, element]);
    });
    while (waiting.length > 0) {
      const share = waiting.length / products.length;
      await bodies.settle((wanted) => mesher.mesh(wanted, (fraction) => onFraction?.(1 - share * (1 - fraction))));
      waiting = waiting.filter(([id, element]) => !shaper.shape(id, element));
    }
    if (bodies.uncutCount > 0) warnings.push(uncutOpenings(bodies.uncutCount));

    mergeAssemblies(drafts, relations);
    applyInsulation(drafts, relations);
    const { elements, shapeless } = sortOut(drafts, relations, shaper);
    if (file.hasGarbledText) warnings.push(GARBLED_TEXT);
    if (shapeless.length > 0) warnings.push(shapelessElements(shapeless));
    return { elements, connections: connect(elements, drafts, relations), storeys, warnings, toSite };
  } finally {
    mesher.close();
    helpers?.stop();
  }
}

/** The records of every known class of element, and those of any other class that have a shape. */
function productsOf(file: StepFile): number[] {
  const isOtherProduct = (name: string) => {
    if (!name || NO_ELEMENT.test(name)) return false;
    const first = file.first(name);
    return (
      file.text(first, 0).length === 22 &&
      (file.type(file.ref(first, 5)).endsWith('PLACEMENT') ||
        file.type(file.ref(first, 6)) === 'IFCPRODUCTDEFINITIONSHAPE')
    );
  };
  return file.all(...file.index.typeNames.filter((name) => ELEMENT_CLASSES.has(name) || isOtherProduct(name)));
}

function samplePoint(geometry: Geometry, products: readonly number[]): Vec3 {
  const placed = products.findLast((id) => geometry.file.ref(id, 5) && geometry.file.ref(id, 6)) ?? 0;
  return orUndefined(() => columnOf(new Placements(geometry).of(geometry.file.ref(placed, 5)), 3)) ?? [0, 0, 0];
}

/** A pipe or fitting with no shape is unchecked. Any other such thing is only counted, unless its parts stand for it. */
function sortOut(drafts: ReadonlyMap<number, Draft>, { partsOf, wholeOf }: Relations, shaper: Shaper) {
  const elements: Draft[] = [];
  const shapeless: Draft[] = [];
  drafts.forEach((element, id) => {
    const whole = wholeOf.get(id);
    if (whole && whole !== id && drafts.get(whole) === element) return;
    const { role, shapes, centreLine, unreadable } = element;
    if (shapes.length > 0 || centreLine || role === 'space') {
      elements.push(element);
      return;
    }
    const parts = (partsOf.get(id) ?? []).flatMap((part) => drafts.get(part) ?? []).filter((part) => part !== element);
    if (!isBroken(element) && parts.some((part) => part.shapes.length > 0 || part.centreLine)) return;
    if (!unreadable && (role === 'segment' || role === 'fitting')) shaper.markShapeless(id, element);
    if (element.unreadable) elements.push(element);
    else if (parts.length === 0 && !isRegion(element)) shapeless.push(element);
  });
  return { elements, shapeless };
}

function connect(elements: readonly Draft[], drafts: ReadonlyMap<number, Draft>, { connections }: Relations) {
  if (connections.length === 0) return [];
  const indices = new Map<Draft | undefined, number>(elements.map((element, index) => [element, index]));
  const pairs = new Map<number, [number, number]>();
  for (const ends of connections) {
    const [a, b] = ends.map((id) => indices.get(drafts.get(id)) ?? -1).sort((x, y) => x - y);
    if (a >= 0 && a !== b) pairs.set(a * elements.length + b, [a, b]);
  }
  return [...pairs.values()];
}
