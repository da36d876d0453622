import { createHash } from 'node:crypto';
import { UP } from '../../shared/geometry/vector.ts';
import type { Item, ItemKind, Layer } from '../layout/item.ts';
import { SURVEY } from '../layout/survey.ts';
import { list, real, StepData, text } from './step.ts';
import { writeAxes, writeBody } from './write-body.ts';

/** The class and predefined type of each kind. */
const CLASSES: Record<ItemKind, readonly [string, string]> = {
  pipe: ['IfcPipeSegment', 'RIGIDSEGMENT'],
  cable: ['IfcCableSegment', 'CABLESEGMENT'],
  tray: ['IfcCableCarrierSegment', 'CABLETRAYSEGMENT'],
  duct: ['IfcDuctSegment', 'RIGIDSEGMENT'],
  sleeve: ['IfcPipeSegment', 'RIGIDSEGMENT'],
  bend: ['IfcPipeFitting', 'BEND'],
  tee: ['IfcPipeFitting', 'JUNCTION'],
  valve: ['IfcValve', 'ISOLATING'],
  hydrant: ['IfcFireSuppressionTerminal', 'FIREHYDRANT'],
  sprinkler: ['IfcFireSuppressionTerminal', 'SPRINKLER'],
  manhole: ['IfcDistributionChamberElement', 'MANHOLE'],
  cabinet: ['IfcJunctionBox', 'NOTDEFINED'],
  wall: ['IfcWall', 'SOLIDWALL'],
  floor: ['IfcSlab', 'FLOOR'],
  roof: ['IfcSlab', 'ROOF'],
  column: ['IfcColumn', 'COLUMN'],
  beam: ['IfcBeam', 'BEAM'],
  footing: ['IfcFooting', 'NOTDEFINED'],
  rail: ['IfcRail', 'RAIL'],
  sleeper: ['IfcTrackElement', 'SLEEPER'],
  kerb: ['IfcKerb', 'NOTDEFINED'],
  trench: ['IfcDistributionChamberElement', 'TRENCH'],
  pole: ['IfcBuildingElementProxy', 'NOTDEFINED'],
  tree: ['IfcGeographicElement', 'VEGETATION'],
  gauge: ['IfcBuildingElementProxy', 'NOTDEFINED'],
  terrain: ['IfcGeographicElement', 'TERRAIN'],
  pavement: ['IfcPavement', 'FLEXIBLE'],
  ballast: ['IfcCourse', 'BALLASTBED'],
};

const GUID_DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$';

function globalId(seed: string): string {
  const bytes = createHash('sha256').update(seed).digest().subarray(0, 22);
  return [...bytes].map((byte, i) => GUID_DIGITS[byte % (i === 0 ? 4 : 64)]).join('');
}

/** Lists of references, by what they have in common. */
class Members<Key> extends Map<Key, Set<string>> {
  put(key: Key | undefined, reference: string): void {
    if (key !== undefined) this.set(key, (this.get(key) ?? new Set<string>()).add(reference));
  }
}

/** One IFC 4.3 file, on the depot's grid with a map conversion. Another `idSeed` gives other GlobalIds. */
export function writeIfc(name: string, items: readonly Item[], idSeed = name): string {
  const data = new StepData();
  const rooted = (type: string, key: string, label: string | null, ...attributes: string[]) =>
    data.add(type, text(globalId(`${idSeed}/${type}/${key}`)), '$', label ? text(label) : '$', '$', ...attributes);
  const worldAxes = writeAxes(data, { origin: [0, 0, 0], x: [1, 0, 0], z: UP });
  const { context, bodyContext, units } = writeContext(data, worldAxes);

  const layers = new Members<Layer>();
  const [places, systems, materials] = [new Members<string>(), new Members<string>(), new Members<string>()];
  for (const [index, item] of items.entries()) {
    const body = writeBody(data, item);
    for (const solid of body.items) writeColour(data, solid, item.layer);
    const shape = data.add('IfcShapeRepresentation', bodyContext, "'Body'", text(body.type), list(body.items));
    const isCableBend = item.kind === 'bend' && item.layer.model === 'cables';
    const [type, predefinedType] = isCableBend ? ['IfcCableFitting', 'NOTDEFINED'] : CLASSES[item.kind];
    const placement = data.addWithin(`${index}`, 'IfcLocalPlacement', '$', body.axes);
    const product = data.add('IfcProductDefinitionShape', '$', '$', list([shape]));
    const element = rooted(type, `${index}`, item.name, '$', placement, product, '$', `.${predefinedType}.`);
    layers.put(item.layer, shape);
    places.put(item.building ?? '', element);
    systems.put(item.system, element);
    materials.put(item.material, element);
  }

  for (const [layer, shapes] of layers)
    data.add('IfcPresentationLayerAssignment', text(layer.name), '$', list([...shapes]), '$');
  for (const [system, members] of systems) {
    const group = rooted('IfcDistributionSystem', system, system, '$', '$', '$');
    rooted('IfcRelAssignsToGroup', system, null, list([...members]), '$', group);
  }
  for (const [material, members] of materials) {
    rooted(
      'IfcRelAssociatesMaterial',
      material,
      null,
      list([...members]),
      data.add('IfcMaterial', text(material), '$', '$'),
    );
  }

  const world = data.add('IfcLocalPlacement', '$', worldAxes);
  const spatial = (type: string, label: string, parent: string, ...attributes: string[]) => {
    const place = rooted(type, label, label, '$', world, '$', '$', '.ELEMENT.', ...attributes);
    rooted('IfcRelAggregates', place, null, parent, list([place]));
    return place;
  };
  const project = rooted('IfcProject', '', 'PipeClear sample depot', '$', '$', '$', list([context]), units);
  const site = spatial('IfcSite', 'Depot', project, '$', '$', '$', '$', '$');
  for (const [building, members] of places) {
    const place = building ? spatial('IfcBuilding', building, site, '$', '$', '$') : site;
    rooted('IfcRelContainedInSpatialStructure', building, null, list([...members]), place);
  }

  return [
    'ISO-10303-21;',
    'HEADER;',
    "FILE_DESCRIPTION(('ViewDefinition [ReferenceView]'),'2;1');",
    `FILE_NAME(${text(`${name}.ifc`)},'2026-01-01T00:00:00',(''),(''),'PipeClear','PipeClear samples','');`,
    "FILE_SCHEMA(('IFC4X3_ADD2'));",
    'ENDSEC;',
    'DATA;',
    ...data.lines,
    'ENDSEC;',
    'END-ISO-10303-21;',
    '',
  ].join('\n');
}

function writeContext(data: StepData, worldAxes: string) {
  const metre = data.add('IfcSIUnit', '*', '.LENGTHUNIT.', '$', '.METRE.');
  const units = data.add(
    'IfcUnitAssignment',
    list([metre, data.add('IfcSIUnit', '*', '.PLANEANGLEUNIT.', '$', '.RADIAN.')]),
  );
  const context = data.add('IfcGeometricRepresentationContext', '$', "'Model'", 3, '1.E-05', worldAxes, '$');
  const inherited = ['*', '*', '*', '*'];
  const bodyContext = data.add(
    'IfcGeometricRepresentationSubContext',
    "'Body'",
    "'Model'",
    ...inherited,
    context,
    '$',
    '.MODEL_VIEW.',
    '$',
  );
  const crs = data.add('IfcProjectedCRS', "'EPSG:4549'", '$', '$', '$', '$', '$', metre);
  data.add('IfcMapConversion', context, crs, ...[...SURVEY.origin, ...SURVEY.xAxis, 1].map((value) => real(value)));
  return { context, bodyContext, units };
}

function writeColour(data: StepData, solid: string, { colour }: Layer): void {
  const rgb = data.add('IfcColourRgb', '$', ...colour.map((value) => real(value / 255, 3)));
  const style = data.add('IfcSurfaceStyle', '$', '.BOTH.', list([data.add('IfcSurfaceStyleShading', rgb, '$')]));
  data.add('IfcStyledItem', solid, list([style]), '$');
}
