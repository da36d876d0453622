import type { Datum } from '../../../shared/model/table-rows.ts';
import type { ColumnSpecs } from '../../tables/records.ts';
import { ATTRIBUTE_NAMES, type Attribute } from '../cad/attributes.ts';

/** What a row can say of one place: a surveyed point, or an end of a pipe. */
const PLACE_NAMES = {
  point: [
    'point',
    'point id',
    'point no',
    'point number',
    'point name',
    'node',
    '点号',
    '管线点号',
    '物探点号',
    '管点编号',
    '管线点编号',
    '点名',
    '井号',
  ],
  x: ['x', 'x coordinate', 'coordinates x', 'x坐标', '坐标x', '平面坐标x'],
  y: ['y', 'y coordinate', 'coordinates y', 'y坐标', '坐标y', '平面坐标y'],
  east: ['easting', 'east', 'e', '东坐标', '横坐标', '东坐标y', '横坐标y', 'e坐标'],
  north: ['northing', 'north', 'n', '北坐标', '纵坐标', '北坐标x', '纵坐标x', 'n坐标'],
  centre: [
    'centre level',
    'center elevation',
    'centre',
    'center',
    '管中心标高',
    '管中心高程',
    '中心标高',
    '中心高程',
    '管中标高',
  ],
  top: ['top level', 'top elevation', 'top', 'crown', 'crown level', '管顶高程', '管顶标高', '高程管顶', '标高管顶'],
  invert: [
    'invert',
    'invert level',
    'invert elevation',
    'il',
    '管内底标高',
    '管内底高程',
    '内底标高',
    '内底高程',
    '管底高程',
    '管底标高',
    '高程管底',
    '高程管内底',
    '标高管底',
  ],
  bottom: ['bottom level', 'bottom elevation', 'bottom', 'bop', '管外底标高', '管外底高程'],
  ground: [
    'ground level',
    'ground',
    'ground height',
    'ground elevation',
    'ground z',
    'surface level',
    'cover level',
    'gl',
    '地面高程',
    '地面标高',
    '地表高程',
    '地面高',
    '高程地面',
    '标高地面',
  ],
  z: ['z', 'elevation', 'level', 'h', 'z坐标', '坐标z', '高程', '标高'],
  depth: ['depth', 'burial depth', '埋深', '管线埋深', '深度'],
} as const;

export type PlaceField = keyof typeof PLACE_NAMES;
/** The empty one is for columns that name no end. */
export type End = '' | 'start' | 'end';
export const DATUMS: readonly Datum[] = ['centre', 'top', 'invert', 'bottom'];

export const END_WORDS = {
  start: ['start', 'from', 'upstream', 'us', '起点', '起始', '始点', '上游'],
  end: ['end', 'to', 'downstream', 'ds', '终点', '终止', '止点', '下游'],
};
const END_POINT_NAMES = {
  start: ['起点号', '起始点', '起点编号', '本点号'],
  end: ['终点号', '终止点', '终点编号', '连接点号', '连接点', '连接方向', '连向点号'],
};

const OWN_NAMES = {
  id: [
    'element id',
    'handle',
    'global id',
    'guid',
    'id',
    'pipe id',
    'line id',
    'pipe no',
    'element',
    '图元id',
    '元素id',
    '构件id',
    '图元编号',
    '元素编号',
    '构件编号',
    '句柄',
    '管段编号',
    '管线编号',
    '管道编号',
    '管段号',
    '线号',
    '编号',
  ],
  name: ['name', 'pipe name', 'description', '名称', '管段名称', '管线名称'],
  layer: ['layer', '图层'],
  /** As a heading of a schedule or survey, these name the service. */
  kind: ['category', 'type', '类别', '类型', '种类'],
  model: ['model', 'file', 'file name', '模型', '文件', '文件名'],
  depthTo: ['depth to', 'depth datum', '埋深类型', '埋深位置', '埋深基准'],
} as const;

export type Key = `${End}:${PlaceField}` | keyof typeof OWN_NAMES | Attribute;

function namesAtEnd(end: 'start' | 'end', field: PlaceField): string[] {
  const words = END_WORDS[end];
  const own = PLACE_NAMES[field];
  // `start x`, `x start` and `x1`.
  const names = own.flatMap((name) => [
    ...words.flatMap((word) => [`${word} ${name}`, `${name} ${word}`]),
    `${name}${end === 'start' ? 1 : 2}`,
  ]);
  return field === 'point'
    ? [...names, ...END_POINT_NAMES[end], ...words.map((word) => `${word} id`), ...words]
    : names;
}

/** Every column of every kind of table. Which of them a sheet has tells its kind. */
export const COLUMNS = Object.fromEntries(
  [
    ...Object.entries({ ...OWN_NAMES, ...ATTRIBUTE_NAMES }),
    ...(Object.keys(PLACE_NAMES) as PlaceField[]).flatMap((field) => [
      [`:${field}`, PLACE_NAMES[field]],
      [`start:${field}`, namesAtEnd('start', field)],
      [`end:${field}`, namesAtEnd('end', field)],
    ]),
  ].map(([key, names]) => [key, { names }]),
) as ColumnSpecs<Key>;
