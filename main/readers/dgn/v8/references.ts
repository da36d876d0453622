import type { Reference, Storage } from '../../../../shared/model/reference.ts';
import { CAUTION, checkedReference } from '../attachment.ts';
import { affineOfRows, type DgnRecord, idText, toMetres } from '../drawing.ts';
import { type Decode, stringOf } from '../linkages.ts';
import { vectorAt } from './fields.ts';

const ATTACHMENT = 100;
const KEY = { fileName: 3, modelName: 21, fullPath: 31 };
const OPTION = { displayed: 1 << 1, trueScale: 1 << 13, notWhenNested: 1 << 19, byStorageUnits: 1 << 23 };
/** Reprojected, and by AEC transform. The methods before these are the views and the two coincident ones. */
const GEOGRAPHIC_METHODS = [13, 14];

export function readReferences(controls: readonly DgnRecord[], storage: Storage, decode: Decode): Reference[] {
  return controls
    .filter(({ type }) => type === ATTACHMENT)
    .map((record) => {
      const { bytes } = record;
      const has = (option: number) => (bytes.readUInt32LE(60) & option) !== 0;
      const method = (bytes.readUInt32LE(56) >> 18) & 0xf;
      const scale = bytes.readDoubleLE(288);
      const masterOrigin = toMetres(storage, ...vectorAt(bytes, 192));
      const modelName = stringOf(record, KEY.modelName, decode);
      return checkedReference({
        id: idText(record),
        storedPaths: [KEY.fileName, KEY.fullPath].map((key) => stringOf(record, key, decode)).filter(Boolean),
        ...(modelName && { modelName }),
        placement: affineOfRows((index) => scale * bytes.readDoubleLE(216 + 8 * index), masterOrigin),
        pivot: vectorAt(bytes, 168),
        ...(!has(OPTION.trueScale) && { storedUnitM: storage.unitM }),
        nestDepth: bytes.readUInt16LE(360),
        isOverlay: has(OPTION.notWhenNested),
        cautions: [
          !has(OPTION.displayed) && CAUTION.hidden,
          bytes.readUInt16LE(366) > 0 && CAUTION.clipped,
          GEOGRAPHIC_METHODS.includes(method) && CAUTION.geographic,
          has(OPTION.byStorageUnits) && CAUTION.byStorageUnits,
        ].filter((caution) => caution !== false),
      });
    });
}
