import { omission, type Warning } from '../../../shared/model/warning.ts';
import type { StepFile } from './step/step-file.ts';

/** What shows that records have gone: a reference to one, or a record that only a lost one could have referred to. */
export function lostRecordWarnings(file: StepFile): Warning[] {
  const { references, places, strays } = file.index;
  const missing = references.missing((id) => (id < places.length ? places[id] !== 0 : strays.has(id)));
  const unused = (...types: string[]) => file.all(...types).filter((id) => !references.has(id));
  const warnings: Warning[] = [];
  const [first] = missing;
  if (first) {
    warnings.push({
      en: `records that it refers to are missing (${missing.length} in all), such as #${first}; copy or export it again`,
      zh: `文件引用的记录有 ${missing.length} 条缺失，例如 #${first}；请重新复制或导出`,
    });
  }
  const shapes = first ? [] : unused('IFCPRODUCTDEFINITIONSHAPE');
  if (shapes.length > 0) {
    warnings.push({
      en: `shapes that belong to no element were left out (${shapes.length} in all), such as #${shapes[0]}; copy or export it again`,
      zh: `有 ${shapes.length} 个形体不属于任何构件，未参与检查，例如 #${shapes[0]}；请重新复制或导出`,
    });
  }
  if (!first && file.all('IFCPROJECT', 'IFCPROJECTLIBRARY', 'IFCUNITASSIGNMENT').length === 0) {
    warnings.push({
      en: 'it has no project record, which states its units; copy or export it again',
      zh: '文件缺少声明单位的项目记录；请重新复制或导出',
    });
  }
  if (
    unused('IFCPROJECTEDCRS').length > 0 &&
    file.all('IFCMAPCONVERSION', 'IFCMAPCONVERSIONSCALED', 'IFCRIGIDOPERATION').length === 0
  ) {
    warnings.push({
      en: 'it names a map projection, but has no conversion to it, so it may not line up with other models',
      zh: '文件指定了地图投影，却没有相应的坐标转换，可能与其他模型对不齐',
    });
  }
  // STEP lets a record be of several types at once, and such a one has no name of its own.
  const nameless = file.index.firstIds[file.index.typeNames.indexOf('', 1)];
  if (nameless) {
    warnings.push({
      en: `records of several types at once were not read, such as #${nameless}; export it again from another program`,
      zh: `未读取同时属于多种类型的记录，例如 #${nameless}；请用其他软件重新导出`,
    });
  }
  return warnings.map(omission);
}
