import type { System } from '../../../shared/model/element.ts';
import { MAX_NESTING } from '../../limits.ts';
import { EMPTY_WORDS } from './classes.ts';
import { RecordTable } from './step/record-table.ts';
import type { StepFile } from './step/step-file.ts';

/** What the file's relationship records say, by record number. */
export interface Relations {
  /** The storey, space, building or site that holds an element. */
  readonly containerOf: RecordTable;
  /** The assembly that a part belongs to, or the building that a storey does. */
  readonly wholeOf: ReadonlyMap<number, number>;
  readonly partsOf: ReadonlyMap<number, readonly number[]>;
  readonly typeOf: RecordTable;
  /** Of elements and of types. */
  readonly materialOf: RecordTable;
  readonly propertySetsOf: ReadonlyMap<number, readonly number[]>;
  readonly openingsOf: ReadonlyMap<number, readonly number[]>;
  /** The elements that a covering covers. */
  readonly coveredBy: ReadonlyMap<number, readonly number[]>;
  readonly portsOf: ReadonlyMap<number, readonly number[]>;
  /** Pairs of elements. */
  readonly connections: readonly (readonly [number, number])[];
  readonly systemsOf: ReadonlyMap<number, readonly System[]>;
  /** The layer assignment of a representation, or of an item. */
  readonly layerOf: RecordTable;
}

type Pairs = (visit: (one: number, other: number) => void) => void;

export function readRelations(file: StepFile): Relations {
  /** Each record of attribute `from` with each of attribute `to`. */
  const pairs =
    (type: string, from: number, to: number): Pairs =>
    (visit) => {
      for (const relation of file.all(type)) {
        const others = file.refs(relation, to);
        for (const one of file.refs(relation, from)) for (const other of others) visit(one, other);
      }
    };
  const isPort = (id: number) => file.type(id) === 'IFCDISTRIBUTIONPORT';
  const wholes: Pairs = (visit) => {
    pairs('IFCRELAGGREGATES', 5, 4)(visit);
    pairs('IFCRELNESTS', 5, 4)(visit);
  };
  const ownerOf = toOne((visit) => {
    pairs('IFCRELCONNECTSPORTTOELEMENT', 4, 5)(visit);
    wholes((part, whole) => isPort(part) && visit(part, whole));
  });
  const wholeOf = toOne((visit) => wholes((part, whole) => isPort(part) || visit(part, whole)));

  const connections: [number, number][] = [];
  for (const relation of file.all('IFCRELCONNECTSPORTS')) {
    const [a, b] = [4, 5].map((attribute) => ownerOf.get(file.ref(relation, attribute)));
    if (a && b) connections.push([a, b]);
  }

  const toTable = (all: Pairs) => {
    const table = new RecordTable(file.index);
    all((one, other) => table.set(one, other));
    return table;
  };
  const layerOf = toTable((visit) => {
    for (const layer of file.all('IFCPRESENTATIONLAYERASSIGNMENT', 'IFCPRESENTATIONLAYERWITHSTYLE')) {
      for (const item of file.refs(layer, 2)) visit(item, layer);
    }
  });

  return {
    containerOf: toTable(pairs('IFCRELCONTAINEDINSPATIALSTRUCTURE', 4, 5)),
    wholeOf,
    partsOf: toMany((visit) => wholeOf.forEach((whole, part) => void visit(whole, part))),
    typeOf: toTable(pairs('IFCRELDEFINESBYTYPE', 4, 5)),
    materialOf: toTable(pairs('IFCRELASSOCIATESMATERIAL', 4, 5)),
    propertySetsOf: toMany(pairs('IFCRELDEFINESBYPROPERTIES', 4, 5)),
    openingsOf: toMany(pairs('IFCRELVOIDSELEMENT', 4, 5)),
    coveredBy: toMany(pairs('IFCRELCOVERSBLDGELEMENTS', 5, 4)),
    portsOf: toMany((visit) => ownerOf.forEach((owner, port) => void visit(owner, port))),
    connections,
    systemsOf: readSystems(file, ownerOf),
    layerOf,
  };
}

function toOne(pairs: Pairs): Map<number, number> {
  const map = new Map<number, number>();
  pairs((one, other) => map.set(one, other));
  return map;
}

function toMany(pairs: Pairs): Map<number, number[]> {
  const map = new Map<number, number[]>();
  pairs((one, other) => map.get(one)?.push(other) ?? map.set(one, [other]));
  return map;
}

function readSystems(file: StepFile, ownerOf: ReadonlyMap<number, number>): Map<number, readonly System[]> {
  const systemsOf = new Map<number, readonly System[]>();
  for (const relation of file.all('IFCRELASSIGNSTOGROUP', 'IFCRELASSIGNSTOGROUPBYFACTOR')) {
    const group = file.ref(relation, 6);
    if (!/^IFC(SYSTEM|DISTRIBUTIONSYSTEM|DISTRIBUTIONCIRCUIT|ELECTRICALCIRCUIT)$/.test(file.type(group))) continue;
    const [name, description, objectType, longName] = [2, 3, 4, 5].map((attribute) => file.text(group, attribute));
    const predefined = EMPTY_WORDS.has(file.word(group, 6)) ? '' : file.word(group, 6);
    // A description may be prose, so it speaks only where nothing else does.
    const typeName = [...new Set([objectType, predefined].filter(Boolean))].join(' ') || description;
    const system: System = { name: name || longName || typeName, ...(typeName && { typeName }) };
    const alone = [system];
    for (const member of system.name ? file.refs(relation, 4) : []) {
      const element = ownerOf.get(member) ?? member;
      const known = systemsOf.get(element);
      if (!known?.some((other) => other.name === system.name))
        systemsOf.set(element, known ? [...known, system] : alone);
    }
  }
  return systemsOf;
}

/** A record, then the whole that it is part of or the place that holds it, and so on outwards. */
export function lineage({ wholeOf, containerOf }: Relations, id: number): number[] {
  const ids: number[] = [];
  for (let next = id; next && ids.length < MAX_NESTING; next = wholeOf.get(next) ?? containerOf.get(next) ?? 0)
    ids.push(next);
  return ids;
}
