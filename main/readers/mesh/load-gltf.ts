import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import {
  type BufferGeometry,
  InstancedMesh,
  Line,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Points,
} from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { Triangles } from '../../../shared/geometry/shape.ts';
import { InputError } from '../../../shared/input-error.ts';
import { explainFileError } from '../../files.ts';
import { MAX_NESTING } from '../../limits.ts';
import {
  affineOfMatrix,
  LINES_LEFT_OUT,
  type MeshFile,
  type MeshObject,
  materialNameOf,
  ownBuffer,
  trianglesOf,
} from './mesh-object.ts';

const EMBEDDED = /^data:[^,]*;base64,/;
/** A scheme or drive, a root, or a step upwards. */
const ELSEWHERE = /:|^[\\/]|(?:^|[\\/])\.\.(?:[\\/]|$)/;

export async function loadGltf(bytes: Buffer, path: string): Promise<MeshFile> {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register((parser) => geometryOnly(parser, path));
  const { scene } = await loader.parseAsync(ownBuffer(bytes), '').catch((error: Error) => {
    if (!error.message.includes('DRACOLoader')) throw error;
    throw new InputError(path, {
      en: 'its meshes are packed with Draco; export it again without compression',
      zh: '网格使用了 Draco 压缩，请关闭压缩后重新导出',
    });
  });

  const objects: MeshObject[] = [];
  const shared = new Map<BufferGeometry, Triangles>();
  let hasLines = false;
  scene?.traverse((node) => {
    hasLines ||= node instanceof Line || node instanceof Points;
    if (!(node instanceof Mesh)) return;
    const triangles = shared.get(node.geometry) ?? trianglesOf(node.geometry);
    shared.set(node.geometry, triangles);
    for (const matrix of placingsOf(node)) {
      const placement = affineOfMatrix(matrix);
      objects.push({ name: nameOf(node), material: materialNameOf(node.material), triangles, placement });
    }
  });
  return { objects, warnings: hasLines ? [LINES_LEFT_OUT] : [] };
}

/** The nearest node's name as written: the loader strips spaces and dots from `name`. */
function nameOf(mesh: Object3D): string {
  for (let node: Object3D | null = mesh; node?.parent; node = node.parent) {
    if (typeof node.userData.name === 'string') return node.userData.name;
  }
  return mesh.name;
}

function placingsOf(node: Mesh): Matrix4[] {
  if (!(node instanceof InstancedMesh)) return [node.matrixWorld];
  return Array.from({ length: node.count }, (_, copy) =>
    new Matrix4().fromArray(node.instanceMatrix.array, 16 * copy).premultiply(node.matrixWorld),
  );
}

/** Takes the place of the loader's two ways out to the network: buffers, and the pictures of materials. */
function geometryOnly(parser: GLTFParser, path: string): GLTFLoaderPlugin {
  const { buffers, materials } = parser.json;
  checkTree(parser.json);
  const loadBinaryChunk = parser.loadBuffer.bind(parser);
  parser.loadBuffer = async (index) => {
    const { uri } = buffers[index];
    if (uri === undefined && index === 0) return loadBinaryChunk(index);
    if (EMBEDDED.test(uri)) return ownBuffer(Buffer.from(uri.replace(EMBEDDED, ''), 'base64'));
    const name = decodeURIComponent(uri);
    if (ELSEWHERE.test(name)) {
      throw new InputError(path, {
        en: `its data lies outside its own folder, at "${name.slice(0, 200)}"; export it as one .glb file`,
        zh: `其数据不在所在文件夹内（“${name.slice(0, 200)}”），请导出为单个 .glb 文件`,
      });
    }
    const beside = join(dirname(path), name);
    return readFile(beside).then(ownBuffer, (error) => Promise.reject(explainFileError(beside, error)));
  };
  parser.json.materials = materials?.map(({ name }: { name?: string }) => ({ name }));
  return {
    name: 'geometry only',
    loadMaterial: async (index) => new MeshBasicMaterial({ name: materials[index].name ?? '' }),
  };
}

/** The loader would wait for ever on a node that holds itself. */
function checkTree({ nodes = [] }: { nodes?: { children?: number[] }[] }): void {
  const parents = new Map<number, number>();
  for (const [parent, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      if (parents.has(child)) throw new Error(`node ${child} has two parents`);
      parents.set(child, parent);
    }
  }
  for (const start of parents.keys()) {
    for (let node = parents.get(start), depth = 1; node !== undefined; node = parents.get(node), depth++) {
      if (depth > MAX_NESTING) throw new Error(`its nodes lie more than ${MAX_NESTING} deep, or in a circle`);
    }
  }
}
