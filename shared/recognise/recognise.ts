import type { OfficeName } from '../api/check-options.ts';
import { cached } from '../collections.ts';
import { boundsOf } from '../geometry/bounds.ts';
import { distance } from '../geometry/vector.ts';
import type { Element } from '../model/element.ts';
import { statesSize } from '../model/element.ts';
import type { Mapping } from '../model/mapping.ts';
import { type Classification, CONTAINER_FORMS, type Form, isServiceKind, type PartKind } from '../model/part.ts';
import type { State } from '../model/state.ts';
import { SMALLEST_GAUGE_M } from '../model/thresholds.ts';
import type { Taxonomy } from '../rules/taxonomy.ts';
import type { Traits } from '../rules/traits.ts';
import { type Look, lookOf } from './drawn-as.ts';
import { type Evidence, type Guess, gatherEvidence } from './evidence.ts';
import { createHintReader, type Hints } from './hints.ts';
import { createOfficeReader, type OfficeHints } from './office-names.ts';
import type { WordRow } from './vocabulary.ts';

/** What an element is taken to be, before it is sized. */
export interface Identity {
  readonly kind: PartKind | 'ignored';
  readonly category: string | null;
  readonly source: Classification['source'];
  /** Subclasses that its names suggest. */
  readonly subclasses: readonly string[];
  readonly form: Form | null;
  readonly isContainer: boolean;
  readonly traits: Traits;
  readonly serves: string | null;
  readonly state: State;
  /** Its pressure is above every class that has figures. */
  readonly isOverRated: boolean;
}

const FORM_OF_CATEGORY: Readonly<Record<string, Form>> = {
  trench: 'trench',
  tray: 'tray',
  surface_road: 'pavement',
  surface_footway: 'terrain',
};

const isContainerForm = (form: Form | null): boolean => CONTAINER_FORMS.some((entry) => entry === form);

interface Known {
  readonly element: Element;
  readonly mapping: Mapping | undefined;
  readonly office: OfficeHints;
  readonly look: Look | null;
  readonly identity: Identity;
}

const SORTS_A_NAME = 16;

export function createRecogniser(
  taxonomy: Taxonomy,
  words: readonly WordRow[],
  officeNames: readonly OfficeName[] = [],
): (element: Element, mapping?: Mapping) => Identity {
  const readers = { hintsOf: createHintReader(words, taxonomy), officeOf: createOfficeReader(officeNames, taxonomy) };
  // A model has few sorts of element, so remembering some for each name spares nearly all the work.
  const known = new Map<Hints, Known[]>();
  let last: { name: string; hints: Hints } | undefined;
  return (element, mapping) => {
    if (last?.name !== element.name) last = { name: element.name, hints: readers.hintsOf(element.name) };
    const office = readers.officeOf(element.name);
    const look = element.role === 'unknown' ? lookOf(element) : null;
    const namesakes = known.get(last.hints) ?? cached(known, last.hints, () => []);
    for (const other of namesakes) {
      if (
        other.office === office &&
        other.mapping === mapping &&
        other.look === look &&
        areAlike(other.element, element)
      )
        return other.identity;
    }
    const evidence = gatherEvidence(element, readers, taxonomy);
    const identity = identify(element, look, evidence, mapping, taxonomy);
    // Whether a gauge keeps things out depends on its size.
    if (
      evidence.asThing.form !== 'gauge' &&
      namesakes.unshift({ element, mapping, office, look, identity }) > SORTS_A_NAME
    )
      namesakes.pop();
    return identity;
  };
}

function areAlike(a: Element, b: Element): boolean {
  return (
    a.role === b.role &&
    a.layer === b.layer &&
    a.className === b.className &&
    a.typeName === b.typeName &&
    a.systems === b.systems &&
    a.qualifiers === b.qualifiers &&
    a.isTrench === b.isTrench &&
    !a.centreLine === !b.centreLine &&
    a.shapes[0]?.type === b.shapes[0]?.type &&
    statesSize(a) === statesSize(b)
  );
}

function identify(
  element: Element,
  look: Look | null,
  evidence: Evidence,
  mapping: Mapping | undefined,
  taxonomy: Taxonomy,
): Identity {
  const kind = mapping?.kind ?? guessKind(element, look, evidence, mapping, taxonomy);
  const isService = isServiceKind(kind);
  const guess = isService ? guessService(element, kind, evidence, taxonomy) : guessThing(evidence, look);
  const { named } = evidence;
  const isNamed = named !== null && !(isService && taxonomy.isObstacle(named) && guess.form !== 'trench');
  const category = mapping?.category ?? (isNamed ? named : isService || kind === 'obstacle' ? guess.category : null);
  const guessedBy = category === evidence.byClass.category && category !== evidence.service ? 'class' : 'keyword';
  const form = element.isTrench ? 'trench' : (FORM_OF_CATEGORY[category ?? ''] ?? guess.form);
  return {
    kind,
    category,
    source: category === null ? null : mapping?.category ? 'mapping' : isNamed ? 'name' : guessedBy,
    subclasses: [...(mapping?.subclasses ?? []), ...evidence.subclasses],
    form,
    isContainer: mapping?.isContainer ?? isContainerForm(form),
    traits: taxonomy.traitsOf(category, form),
    serves:
      form === 'trench' ? (evidence.service ?? (evidence.hints.some((hint) => hint.isCable) ? 'power' : null)) : null,
    isOverRated: evidence.exceeds.some((id) => taxonomy.isWithin(category, id)),
    state: mapping?.state ?? evidence.state ?? 'new',
  };
}

function guessKind(
  element: Element,
  look: Look | null,
  evidence: Evidence,
  mapping: Mapping | undefined,
  taxonomy: Taxonomy,
): Identity['kind'] {
  const { role } = element;
  const { category: thing, form } = evidence.asThing;
  if (role === 'segment') return 'pipe';
  if (role === 'fitting') return 'fitting';
  if (taxonomy.traitsOf(null, form).keepsOut && !mapping?.category) {
    const { min, max } = boundsOf(element.shapes);
    if (distance(min, max) >= SMALLEST_GAUGE_M) return 'keepout';
  }
  if (role === 'space') return 'ignored';
  const stated = mapping?.category ?? evidence.named;
  const statedKind = stated === null ? null : taxonomy.kindOf(stated);
  if (statedKind === 'ground') return statedKind;
  if (role === 'ground') return mapping?.category || thing ? 'obstacle' : 'ground';
  if (statedKind) return statedKind;

  const isStatedService = stated !== null && taxonomy.get(stated) !== undefined;
  const service = look && guessServiceKind(element, look, evidence, mapping, isStatedService);
  // Ground never clashes, so a tall thing is not taken for it on the word of its name.
  const isGround = (form === 'terrain' || form === 'pavement') && !mapping?.category && !isStatedService;
  return service ?? (isGround && look !== 'block' && look !== 'rod' ? 'ground' : 'obstacle');
}

/** On a plan a fence is an edge, as a boundary wall is. */
const guessThing = ({ asThing }: Evidence, look: Look | null): Guess =>
  asThing.form === 'fence' && look === 'line' ? { category: 'building', form: 'wall' } : asThing;

const isLandmark = (category: string | null, form: Form | null): boolean =>
  form === 'fence' || (category !== null && !isContainerForm(form));

/** For a proxy or CAD geometry. Null where it is no pipe or fitting. */
function guessServiceKind(
  element: Element,
  look: Look,
  evidence: Evidence,
  mapping: Mapping | undefined,
  isStatedService: boolean,
): Identity['kind'] | null {
  const {
    hints,
    asThing: { category: thing, form },
  } = evidence;
  if (look === 'line' && !mapping && !statesSize(element) && hints.some((hint) => hint.isAnnotation)) return 'ignored';
  // The outline of a "signal building" and the line of a "drainage ditch" are no pipes.
  const isOfPlan = look === 'line' && !statesSize(element) && (form === 'pavement' || isLandmark(thing, form));
  const isServed = isStatedService || (evidence.isServed && !(isOfPlan && evidence.isServiceAside));
  const isSlender =
    look === 'line' ||
    look === 'rod' ||
    (look === 'drum' && element.centreLine !== undefined && hints.some((hint) => hint.isPipe));
  const isTube = isSlender || look === 'drum' || look === 'bar';
  // A "pump house service" and a "track drain" are pipes, whatever else they mention. A "lighting pole" is not.
  const isPost = thing === 'pole_lv' || thing === 'tower' || form === 'column' || form === 'footing';
  if (isSlender && form !== 'trench' && (isStatedService || mapping?.diameterM || (isServed && !isPost))) return 'pipe';
  if (form === 'manhole' || form === 'equipment' || form === 'bend')
    return look === 'line' && form === 'bend' ? 'pipe' : 'fitting';
  if (form === 'cabinet' && isServed) return 'fitting';
  if (form === 'trench') return look === 'rod' && isServed ? 'pipe' : null;
  if (isContainerForm(form)) return isTube ? 'pipe' : 'fitting';

  const isSomethingElse = thing !== null || form !== null;
  const isBuilt = thing === 'building' && form !== null && !mapping?.category;
  if (isSomethingElse && (isBuilt || !isStatedService)) return null;
  const saysPipe = hints.some((hint) => hint.isPipe);
  const isOwnCategory = (mapping?.category ?? evidence.named) !== null;
  if (isTube)
    return isServed || mapping?.diameterM || statesSize(element) || (look !== 'bar' && (saysPipe || isOwnCategory))
      ? 'pipe'
      : null;
  if (!isServed && !saysPipe) return null;
  return (statesSize(element) || element.centreLine) && element.shapes[0]?.type === 'mesh' ? 'pipe' : 'fitting';
}

function guessService(
  { shapes }: Element,
  kind: string,
  { service, isOnServiceLayer, byName, byClass, hints }: Evidence,
  taxonomy: Taxonomy,
): Guess {
  const { form } = byName;
  const cable =
    [service, ...hints.map((hint) => hint.byWords?.service ?? null)].find((id) => taxonomy.isCable(id)) ?? 'power';
  const isRound = shapes.length === 0 ? !isContainerForm(byClass.form) : shapes[0].type === 'cylinder';
  if (byClass.form === 'fixture' || byClass.form === 'equipment' || byClass.form === 'cabinet') {
    // The name of a "hot water boiler" tells what it makes, not what it is part of.
    const ofSystem = isOnServiceLayer ? service : null;
    return { category: ofSystem ?? byClass.category ?? service, form: byClass.form };
  }
  if (byClass.category === 'ventilation' && form !== 'sleeve' && form !== 'conduit') return byClass;
  if (byClass.category === 'power') return { category: cable, form: byClass.form };
  if (byClass.category === 'tray' && form !== 'trench' && form !== 'sleeve') {
    return form === 'conduit' || (isRound && form !== 'tray') ? { category: cable, form: 'conduit' } : byClass;
  }
  // A cable on the layer of its trench or tray is still a cable, and a pipe "from manhole 3" is no manhole.
  if (form === 'trench' || form === 'tray')
    return isRound && kind === 'pipe' && service ? { category: service, form: null } : byName;
  const isOwnForm =
    form === 'sleeve' ||
    form === 'conduit' ||
    (kind === 'fitting' && (form === 'manhole' || form === 'equipment' || form === 'cabinet' || form === 'bend'));
  return { category: service, form: byClass.form === 'manhole' || !isOwnForm ? byClass.form : form };
}
