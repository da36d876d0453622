import type { Affine } from '../../../../shared/geometry/affine.ts';
import { IDENTITY } from '../../../../shared/geometry/affine.ts';
import { scale, type Vec3 } from '../../../../shared/geometry/vector.ts';
import { columnOf, type Geometry } from '../geometry/primitives.ts';
import type { MeshBatch, MeshJob } from './mesh-job.ts';

const real = (value: number): string => value.toExponential(16).toUpperCase();

/**
 * An IFC file that holds only the records that the jobs need, and one product for each job. So web-ifc never parses
 * the whole of a large file, never cuts at map coordinates, and cannot drop one item of a body unseen.
 */
export function extractBatch({ file, unitM, angleRad }: Geometry, jobs: readonly MeshJob[]): MeshBatch {
  const needed = new Set(jobs.flatMap(({ item, openings }) => [item, ...openings.flatMap(({ items }) => items)]));
  const records: Buffer[] = [];
  let lastId = 0;
  for (const id of needed) {
    const { bytes, refs } = file.source(id);
    for (const ref of refs) needed.add(ref);
    if (bytes.length > 0) records.push(Buffer.from(`;\n#${id}=${file.type(id)}`), bytes);
    lastId = Math.max(lastId, id);
  }

  const put = (record: string) => {
    records.push(Buffer.from(`;\n#${++lastId}=${record}`));
    return `#${lastId}`;
  };
  const unit = (kind: string, name: string, measure: string, size: number) => {
    const standard = put(`IFCSIUNIT(*,.${kind}.,$,.${name}.)`);
    const factor = put(`IFCMEASUREWITHUNIT(${measure}(${real(size)}),${standard})`);
    const label = kind === 'LENGTHUNIT' ? 'UNIT' : 'DEGREE';
    return size === 1 ? standard : put(`IFCCONVERSIONBASEDUNIT(*,.${kind}.,'${label}',${factor})`);
  };
  const frame = (m: Affine) => {
    const triple = (type: string, values: Vec3) => put(`${type}((${values.map(real)}))`);
    const origin = triple('IFCCARTESIANPOINT', scale(columnOf(m, 3), 1 / unitM));
    return put(`IFCAXIS2PLACEMENT3D(${origin},${[2, 0].map((axis) => triple('IFCDIRECTION', columnOf(m, axis)))})`);
  };
  const context = put(`IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,${frame(IDENTITY)},$)`);
  const product = (type: string, items: readonly number[], placement: Affine) => {
    const body = put(`IFCSHAPEREPRESENTATION(${context},'Body','SolidModel',(${items.map((item) => `#${item}`)}))`);
    const shape = put(`IFCPRODUCTDEFINITIONSHAPE($,$,(${body}))`);
    return put(`${type}('',$,$,$,$,${put(`IFCLOCALPLACEMENT($,${frame(placement)})`)},${shape},$,$)`);
  };

  const length = unit('LENGTHUNIT', 'METRE', 'IFCLENGTHMEASURE', unitM);
  const angle = unit('PLANEANGLEUNIT', 'RADIAN', 'IFCPLANEANGLEMEASURE', angleRad);
  put(`IFCPROJECT('',$,$,$,$,$,$,(${context}),${put(`IFCUNITASSIGNMENT((${length},${angle}))`)})`);
  const products = jobs.map(({ item, openings }) => {
    const host = product('IFCBUILDINGELEMENTPROXY', [item], IDENTITY);
    for (const { items, placement } of openings) {
      put(`IFCRELVOIDSELEMENT('',$,$,$,${host},${product('IFCOPENINGELEMENT', items, placement)})`);
    }
    return Number(host.slice(1));
  });

  const schema = ['IFC2X3', 'IFC4X3'].find((name) => file.index.schema.startsWith(name)) ?? 'IFC4';
  const header = `ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('${schema}'));\nENDSEC;\nDATA`;
  const footer = ';\nENDSEC;\nEND-ISO-10303-21;\n';
  return { bytes: Buffer.concat([Buffer.from(header), ...records, Buffer.from(footer)]), products };
}
