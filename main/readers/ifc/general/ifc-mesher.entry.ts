// The thread that runs web-ifc. Its memory ends with it, and it may be stopped in a loop that never would.
import { createRequire } from 'node:module';
import { parentPort } from 'node:worker_threads';
import type * as WebIfc from 'web-ifc';
import type { Triangles } from '../../../../shared/geometry/shape.ts';
import type { MeshBatch, MeshResult } from './mesh-job.ts';

/** A 600 mm circle is then within 0.7 mm. */
const CIRCLE_SEGMENTS = 48;
const VERTEX_STRIDE = 6;

// An `import` would first scan its 6 MB of source for the names of its exports.
const { GEOM_TRIANGLES, IfcAPI, LogLevel }: typeof WebIfc = createRequire(import.meta.url)('web-ifc');
const api = new IfcAPI();
await api.Init(undefined, true);
api.SetLogLevel(LogLevel.LOG_LEVEL_OFF);

parentPort?.on('message', ({ bytes, products }: MeshBatch) => {
  const model = api.OpenModel(bytes, { COORDINATE_TO_ORIGIN: false, CIRCLE_SEGMENTS });
  for (const product of products) {
    const { geometries } = api.GetFlatMesh(model, product);
    const result: MeshResult = Array.from({ length: geometries.size() }, (_, i) => geometries.get(i))
      .filter(({ geomType }) => geomType === GEOM_TRIANGLES)
      .map((placed) => trianglesOf(model, placed))
      .filter(({ indices }) => indices.length > 0);
    parentPort?.postMessage(result.every(({ positions }) => positions.every(Number.isFinite)) ? result : []);
  }
  api.CloseModel(model);
});

/** web-ifc gives float32 vertices about their own centre, repeated for each face, and a float64 transform with y up. */
function trianglesOf(model: number, { geometryExpressID, flatTransformation: m }: WebIfc.PlacedGeometry): Triangles {
  const geometry = api.GetGeometry(model, geometryExpressID);
  const vertices = api.GetVertexArray(geometry.GetVertexData(), geometry.GetVertexDataSize());
  const corners = api.GetIndexArray(geometry.GetIndexData(), geometry.GetIndexDataSize());
  geometry.delete();
  const numbers = new Map<string, number>();
  const positions: number[] = [];
  const indices = corners.map((corner) => {
    const [x, y, z] = vertices.subarray(corner * VERTEX_STRIDE, corner * VERTEX_STRIDE + 3);
    const key = `${x} ${y} ${z}`;
    if (!numbers.has(key)) {
      numbers.set(key, numbers.size);
      const row = (k: number) => m[k] * x + m[k + 4] * y + m[k + 8] * z + m[k + 12];
      positions.push(row(0), -row(2), row(1));
    }
    return numbers.get(key) ?? 0;
  });
  return { positions: new Float64Array(positions), indices };
}
