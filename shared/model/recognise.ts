import { distance } from '../geometry/vector.ts';
import type { Element } from './element.ts';
import { createHintReader, type Hints } from './keywords.ts';
import type { Mapping } from './mapping.ts';
import { type Classification, CONTAINER_FORMS, type Form, isServiceKind, type PartKind } from './part.ts';
import type { Taxonomy } from './taxonomy.ts';

/** What an element is taken to be, before it is sized. */
export interface Identity {
  readonly kind: PartKind | 'ignored';
  readonly category: string | null;
  readonly source: Classification['source'];
  /** Subclasses that its names suggest. */
  readonly subclasses: readonly string[];
  readonly form: Form | null;
  readonly isContainer: boolean;
}

type Guess = readonly [category: string | null, form: Form | null];

const CLASSES: readonly (readonly [RegExp, ...Guess])[] = [
  [/^Ifc(Curtain)?Wall/, 'building', 'wall'],
  [/^IfcSlab/, 'building', 'slab'],
  [/^IfcRoof/, 'building', 'roof'],
  [/^IfcColumn/, 'building', 'column'],
  [/^IfcBeam/, 'building', 'beam'],
  [/^Ifc(Footing|Pile|DeepFoundation|CaissonFoundation)/, 'building', 'footing'],
  [/^IfcRail$/, 'railway', null],
  [/^IfcTrackElement/, 'railway', 'sleeper'],
  [/^IfcKerb/, 'kerb', null],
  [/^Ifc(Pavement|Course)/, null, 'pavement'],
  [/^IfcDuct(Segment|Fitting)/, 'ventilation', 'bend'],
  [/^IfcCableCarrier/, 'tray', 'tray'],
  [/^IfcCable/, 'power', 'bend'],
  [/^IfcDistributionChamber/, null, 'manhole'],
  [/^Ifc(Pipe|Flow)Fitting/, null, 'bend'],
];

/** Classes that say little, so that a name may make them a rail or a building. */
const VAGUE_CLASS =
  /^(?!Ifc)|^Ifc(BuildingElementProxy|Proxy|BuiltElement|CivilElement|GeographicElement|ElementAssembly|Member|Site)/;
/** What a wall or slab may really be. A "rail depot wall" is no rail. */
const BUILT_THINGS = new Set(['trench', 'kerb', 'culvert', 'channel', 'tower', 'pole_lv', 'pipe_rack']);
const NO_GUESS: Guess = [null, null];

export const isContainerForm = (form: Form | null): boolean => CONTAINER_FORMS.some((entry) => entry === form);

/** What the names of an element say, the most telling first. */
interface Evidence {
  readonly named: string | null;
  /** System, layer, type, name. */
  readonly hints: readonly Hints[];
  readonly byName: Guess;
  readonly byClass: Guess;
  readonly service: string | null;
}

export function createRecogniser(taxonomy: Taxonomy): (element: Element, mapping?: Mapping) => Identity {
  const hintsOf = createHintReader();

  const gather = (element: Element): Evidence => {
    const { systems = [], layer, typeName = '', name, className } = element;
    const named = [layer, ...systems.map((system) => system.name)].map((text) => taxonomy.named(text)).find(Boolean);
    const ofSystems = systems.flatMap((system) => [system.name, system.typeName ?? '']).map(hintsOf);
    const own = [layer, typeName, name].map(hintsOf);
    const hints = [...ofSystems, ...own];
    // A later name may say which sort of sewer it is, but not that it is no sewer.
    const service = hints.reduce<string | null>(
      (found, { service }) => (found === null || taxonomy.isWithin(service, found) ? (service ?? found) : found),
      null,
    );
    // What a thing is, its own name tells better than its layer.
    const telling = own.findLast(({ thing, form }) => thing ?? form);
    const [, ...byClass] = CLASSES.find(([pattern]) => pattern.test(className)) ?? [null, ...NO_GUESS];
    return {
      named: named ?? null,
      hints,
      service,
      byName: telling ? [telling.thing, telling.form] : NO_GUESS,
      byClass,
    };
  };

  const identify = (element: Element, mapping: Mapping | undefined): Identity => {
    const evidence = gather(element);
    const kind = mapping?.kind ?? guessKind(element, evidence, mapping, taxonomy);
    const guess = isServiceKind(kind) ? guessService(element, evidence, taxonomy) : guessThing(element, evidence);
    const { named } = evidence;
    const fits = named !== null && !(isServiceKind(kind) && named !== 'trench' && taxonomy.isObstacle(named));
    const category = mapping?.category ?? (fits ? named : kind === 'obstacle' || isServiceKind(kind) ? guess[0] : null);
    const guessedBy = category === evidence.byClass[0] && category !== evidence.service ? 'class' : 'keyword';
    const form =
      category === 'trench' || category === 'tray'
        ? category
        : category === 'surface_road'
          ? 'pavement'
          : category === 'surface_footway'
            ? 'terrain'
            : guess[1];
    return {
      kind,
      category,
      source: category === null ? null : mapping?.category ? 'mapping' : fits ? 'name' : guessedBy,
      subclasses: [...(mapping?.subclasses ?? []), ...evidence.hints.flatMap((hint) => hint.subclasses)],
      form,
      isContainer: mapping?.isContainer ?? isContainerForm(form),
    };
  };

  // Like elements come in long rows, so remembering only the last one spares nearly all the work.
  let last: { element: Element; mapping?: Mapping; nameHints: Hints; identity: Identity } | undefined;
  return (element, mapping) => {
    const nameHints = last?.element.name === element.name ? last.nameHints : hintsOf(element.name);
    if (last?.nameHints !== nameHints || last.mapping !== mapping || !areAlike(last.element, element)) {
      last = { element, mapping, nameHints, identity: identify(element, mapping) };
    }
    return last.identity;
  };
}

function areAlike(a: Element, b: Element): boolean {
  return (
    a.role === b.role &&
    a.layer === b.layer &&
    a.className === b.className &&
    a.typeName === b.typeName &&
    a.systems === b.systems &&
    a.shapes[0]?.type === b.shapes[0]?.type &&
    (a.role !== 'unknown' || (isTube(a) === isTube(b) && statesSize(a) === statesSize(b)))
  );
}

const statesSize = (element: Element): boolean =>
  Boolean(element.outerDiameterM ?? element.nominalDiameterM ?? element.section);

/** A drawn line, or cylinders and slender boxes only. */
function isTube({ shapes, centreLine }: Element): boolean {
  if (shapes.length === 0) return centreLine !== undefined;
  return shapes.every(
    (shape) =>
      shape.type === 'cylinder' ||
      (shape.type === 'box' && distance(shape.from, shape.to) >= 2 * Math.max(shape.widthM, shape.heightM)),
  );
}

function guessKind(
  element: Element,
  evidence: Evidence,
  mapping: Mapping | undefined,
  taxonomy: Taxonomy,
): Identity['kind'] {
  const { role } = element;
  const [thing, form] = guessThing(element, evidence);
  const stated = mapping?.category ?? evidence.named;
  if (role === 'segment') return 'pipe';
  if (role === 'fitting') return 'fitting';
  if (evidence.byName[1] === 'gauge' && taxonomy.judgesDepot && !mapping?.category) return 'keepout';
  if (role === 'space') return 'ignored';
  if (stated?.startsWith('surface_')) return 'ground';
  if (role === 'ground') return mapping?.category || thing ? 'obstacle' : 'ground';

  const isStatedService = stated !== null && taxonomy.get(stated) !== undefined && !taxonomy.isObstacle(stated);
  const isGround = !mapping?.category && !isStatedService && (form === 'terrain' || form === 'pavement');
  if (role === 'solid') return isGround ? 'ground' : 'obstacle';
  if (stated !== null && taxonomy.isObstacle(stated)) return 'obstacle';

  const isLine = element.shapes.length === 0;
  if (isLine && !mapping && !statesSize(element) && evidence.hints.some((hint) => hint.isAnnotation)) return 'ignored';
  const isServed = isStatedService || evidence.service !== null;
  if (form === 'manhole' || form === 'equipment' || form === 'bend')
    return isLine && form === 'bend' ? 'pipe' : 'fitting';
  if (form === 'trench') return 'obstacle';
  if (isContainerForm(form)) return isTube(element) ? 'pipe' : 'fitting';

  // "Track drainage" is a drain, while a "water tank wall" is a wall.
  const isBuilt = thing === 'building' && form !== null && !mapping?.category;
  const saysPipe = evidence.hints.some((hint) => hint.isPipe);
  const isRound = isLine || element.shapes[0].type === 'cylinder';
  const isOtherThing = thing !== null || isGround;
  if (isTube(element)) {
    if (
      isServed &&
      (!isOtherThing || isStatedService || (isRound && !['pole_lv', 'tower'].includes(thing ?? '') && !isBuilt))
    )
      return 'pipe';
    if (mapping?.diameterM || (!isOtherThing && (statesSize(element) || (isRound && (saysPipe || stated !== null)))))
      return 'pipe';
  } else if (!isBuilt && (isStatedService || (!isOtherThing && (isServed || saysPipe)))) {
    return statesSize(element) && element.shapes[0]?.type === 'mesh' ? 'pipe' : 'fitting';
  }
  return isGround ? 'ground' : 'obstacle';
}

function guessService({ shapes }: Element, { service, byName, byClass, hints }: Evidence, taxonomy: Taxonomy): Guess {
  const [classCategory, classForm] = byClass;
  const [thing, namedForm] = byName;
  if (classCategory === 'ventilation' && !isContainerForm(namedForm)) return byClass;
  const cable = hints.map((hint) => hint.service).find((id) => taxonomy.isCable(id)) ?? null;
  if (classCategory === 'power') return [cable ?? 'power', 'bend'];
  if (classCategory === 'tray' && !isContainerForm(namedForm)) {
    return shapes[0]?.type === 'cylinder' ? [cable ?? 'power', 'conduit'] : byClass;
  }
  if (namedForm === 'conduit') return [classCategory === 'tray' ? (cable ?? 'power') : service, 'conduit'];
  // A cable on the layer of its trench or tray is still a cable.
  const isRoundContent = shapes[0]?.type !== 'box' && shapes[0]?.type !== 'mesh' && classCategory !== 'tray';
  if (namedForm === 'trench' || namedForm === 'tray') return isRoundContent ? [service, null] : [thing, namedForm];
  const isOwnForm =
    namedForm === 'sleeve' || namedForm === 'manhole' || namedForm === 'equipment' || namedForm === 'bend';
  return [service, classForm === 'manhole' || !isOwnForm ? classForm : namedForm];
}

function guessThing({ className, role }: Element, { byName, byClass }: Evidence): Guess {
  const [thing, form] = byName;
  if (VAGUE_CLASS.test(className)) return byName;
  if (role === 'ground')
    return thing !== null && BUILT_THINGS.has(thing)
      ? byName
      : [null, form === 'terrain' || form === 'pavement' ? form : byClass[1]];
  if (thing === 'tram' && byClass[0] === 'railway') return ['tram', byClass[1]];
  const isFlat = byClass[1] === 'slab' || className === 'IfcCovering';
  const isRailShaped = byClass[1] === 'beam' || byClass[0] === 'railway';
  const overrules =
    (thing !== null && BUILT_THINGS.has(thing) && byClass[0] !== 'railway') ||
    form === 'sleeper' ||
    form === 'manhole' ||
    form === 'sleeve' ||
    (isFlat && (form === 'pavement' || form === 'terrain')) ||
    (isRailShaped && (thing === 'railway' || thing === 'tram'));
  return overrules ? byName : byClass;
}
