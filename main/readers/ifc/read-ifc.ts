import { cached } from '../../../shared/collections.ts';
import { boundsOf } from '../../../shared/geometry/bounds.ts';
import { InputError } from '../../../shared/input-error.ts';
import type { ModelContent } from '../../../shared/model/element.ts';
import type { Text } from '../../../shared/text.ts';
import { MAX_ELEMENTS } from '../../limits.ts';
import { loadCutter } from '../cad/cutter.ts';
import type { ReadRequest } from '../reader.ts';
import { readAlignments } from './alignments.ts';
import { mergeAssemblies } from './assemblies.ts';
import { isEnvelope, isRegion } from './classes.ts';
import { Describer, type Draft } from './describe.ts';
import { Bodies } from './geometry/bodies.ts';
import { Placements } from './geometry/placements.ts';
import type { Geometry } from './geometry/primitives.ts';
import { readGeoreference, undoSecondConversion } from './georeference.ts';
import { applyInsulation } from './insulation.ts';
import { lostRecordWarnings } from './lost-records.ts';
import { openIfc } from './open-ifc.ts';
import { readPlaces } from './places.ts';
import { productsOf } from './products.ts';
import { lineage, type Relations, readRelations } from './relations.ts';
import { isBroken, Shaper } from './shape-element.ts';
import { hasRivalUnits, readUnits } from './units.ts';
import {
  GARBLED_TEXT,
  type Guess,
  guessed,
  NO_ANGLE_UNIT,
  NO_UNIT,
  RIVAL_UNITS,
  repeatedNumbers,
  shapelessElements,
  uncutOpenings,
} from './warnings.ts';

const CUTS = /^IFC(BOOLEAN|RELVOIDS)/;
const PRODUCTS_PER_REPORT = 4096;

const IS_OUTLINE: Text = {
  en: 'its body is the outline of a building or storey, and only the elements that stand in it were checked',
  zh: '其形体是建筑或楼层的外轮廓，只检查了其中的构件',
};

export async function readIfc({ bytes, path, encoding, onFraction }: ReadRequest): Promise<ModelContent> {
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
  const guesses = new Map<Guess, Set<number>>();
  const onGuess = (guess: Guess, id: number) => void cached(guesses, guess, () => new Set()).add(id);
  const geometry: Geometry = { file, unitM: lengthM || 1, angleRad: angleRad || 1, isFromRevit, onGuess };
  const stated = readGeoreference(geometry);

  const relations = readRelations(file);
  const placements = new Placements(geometry, stated.toSite);
  const places = readPlaces(geometry, relations, placements);
  const describer = new Describer(geometry, relations, places.placeIn);
  const cutter = file.index.typeNames.some((name) => CUTS.test(name)) ? await loadCutter() : undefined;
  const shaper = new Shaper(geometry, relations, placements, Bodies.of(geometry, cutter), describer);

  const drafts = new Map<number, Draft>();
  const containers = file.all('IFCRELCONTAINEDINSPATIALSTRUCTURE').map((id) => file.ref(id, 5));
  const occupied = new Set(containers.flatMap((container) => lineage(relations, container)));
  products.forEach((id, done) => {
    if (done % PRODUCTS_PER_REPORT === 0) onFraction?.(done / products.length);
    const element = describer.describe(id);
    if (!element) return;
    drafts.set(id, element);
    shaper.shape(id, element);
    // As an obstacle it would clash with all that it holds.
    if (isEnvelope(element) && element.shapes.length > 0 && occupied.has(id)) {
      element.unreadable = { reason: IS_OUTLINE, range: boundsOf(element.shapes) };
      element.shapes = [];
    }
  });
  const { toSite, warnings: ofPlace } = undoSecondConversion(drafts.values(), stated);
  const onSite = toSite === stated.toSite ? placements : new Placements(geometry, toSite);
  const { storeys } = onSite === placements ? places : readPlaces(geometry, relations, onSite);

  mergeAssemblies(drafts, relations);
  const ofInsulation = applyInsulation(drafts, relations);
  const { elements, shapeless } = sortOut(drafts, relations, shaper);
  elements.push(...readAlignments(geometry, onSite));
  const warnings = [
    !lengthM && NO_UNIT,
    hasRivalUnits(file) && RIVAL_UNITS,
    !angleRad && NO_ANGLE_UNIT,
    ...ofPlace,
    file.index.repeats > 0 && repeatedNumbers(file.index.repeats),
    ...lostRecordWarnings(file),
    ...[...guesses].map(([guess, records]) => guessed(guess, records)),
    shaper.uncut.length > 0 && uncutOpenings(shaper.uncut),
    ...ofInsulation,
    file.hasGarbledText && GARBLED_TEXT,
    shapeless.length > 0 && shapelessElements(shapeless),
  ].filter((warning) => warning !== false);
  return { elements, connections: connect(elements, drafts, relations), storeys, warnings, toSite };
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
