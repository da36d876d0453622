import { type Affine, compose, IDENTITY, turnAndShift } from '../../../shared/geometry/affine.ts';
import { addScaled, scale } from '../../../shared/geometry/vector.ts';
import { InputError } from '../../../shared/input-error.ts';
import type { Draft, Element } from '../../../shared/model/element.ts';
import type { Reference } from '../../../shared/model/reference.ts';
import type { Stated } from '../../../shared/model/table-rows.ts';
import type { Text } from '../../../shared/text.ts';
import { MAX_ELEMENTS, MAX_NESTING, MAX_REFERENCES } from '../../limits.ts';
import { asOneThing, MAX_PIECES } from '../cad/one-thing.ts';
import { doublingsOf, stretchElement } from '../cad/stretching.ts';
import {
  type Entities,
  type EntitySource,
  INHERITED_LAYER,
  type Insert,
  IS_DAMAGED,
  readEntities,
} from './entities.ts';
import { NO_SHAPES, pointCountOf } from './geometry.ts';
import { MAX_MAGNITUDE, type Records } from './records.ts';

/** A BLOCK record. Its entities are read only if something inserts it. */
export interface Block {
  readonly name: string;
  readonly offset: number;
  readonly xref: { readonly path: string; readonly isOverlay: boolean } | null;
}

const BLOCK_FLAGS = { xref: 4, overlay: 8 };

export function blockAt(records: Records): Block {
  const [name, flags] = [records.text(2), records.number(70)];
  const isXref = (flags & (BLOCK_FLAGS.xref | BLOCK_FLAGS.overlay)) > 0;
  const xref = isXref ? { path: records.text(1) || `${name}.dwg`, isOverlay: (flags & BLOCK_FLAGS.overlay) > 0 } : null;
  return { name, offset: records.offset, xref };
}

/** A block read at one size. */
interface Content extends Entities {
  /** To the block's base point and own size. */
  readonly toBlock: Affine;
  /** By the layer of the insert; null where the block is several things. */
  readonly asOne: Map<string, Element | null>;
}

/** What a block comes to once taken apart. */
interface Tally {
  readonly elements: number;
  readonly points: number;
  readonly references: number;
  readonly depth: number;
}

/** Where an insert stands, and what it takes from the inserts that hold it. */
interface Holder {
  readonly placement: Affine;
  readonly layer: string;
  readonly path: string;
  readonly stated: Stated | null;
}

const DRAWING: Holder = { placement: IDENTITY, layer: INHERITED_LAYER, path: '', stated: null };
const ONE_ELEMENT: Tally = { elements: 1, points: 0, references: 0, depth: 1 };

/** Turns inserts into elements and references. */
export class BlockPlacer {
  readonly references: Reference[] = [];
  private readonly contents = new Map<Block, Map<number, Content>>();
  private readonly patterns = new Map<Element, { stated: Stated | null; pattern: Element }>();
  /** Null while a block is being counted. */
  private readonly tallies = new Map<Block, Tally | null>();

  /** `blocks` are keyed in upper case, as names match in any case. */
  constructor(
    private readonly source: EntitySource,
    private readonly blocks: ReadonlyMap<string, Block>,
  ) {}

  /** The drawing's elements, then those of its inserts. Counts first, so that a refusal costs nothing. */
  placeAll(drawing: Entities): Element[] {
    const tally = this.tallyOf(drawing, 0);
    if (tally.elements > MAX_ELEMENTS || tally.references > MAX_REFERENCES) throw this.error(TOO_MANY);
    this.source.spend(tally.points - pointsIn(drawing.elements));
    for (const insert of drawing.inserts) this.place(insert, DRAWING, drawing.elements);
    return drawing.elements;
  }

  private error(cause: Text): InputError {
    return new InputError(this.source.records.path, cause);
  }

  private blockOf({ blockName }: Insert): Block | undefined {
    return this.blocks.get(blockName) ?? this.blocks.get(blockName.toUpperCase());
  }

  private tallyOf({ elements, inserts }: Entities, depth: number): Tally {
    const sum = { elements: elements.length, points: pointsIn(elements), references: 0, depth: 0 };
    for (const insert of inserts) {
      const block = this.blockOf(insert);
      const tally = block ? this.tallyOfBlock(block, depth + 1) : ONE_ELEMENT;
      const copies = insert.grid ? insert.grid.counts[0] * insert.grid.counts[1] : 1;
      sum.elements += copies * tally.elements;
      sum.points += copies * tally.points;
      sum.references += copies * tally.references;
      sum.depth = Math.max(sum.depth, tally.depth);
    }
    if (sum.depth > MAX_NESTING) throw this.error(TOO_DEEP);
    return { ...sum, depth: sum.depth + 1 };
  }

  private tallyOfBlock(block: Block, depth: number): Tally {
    if (block.xref) return { ...ONE_ELEMENT, references: 1 };
    let tally = this.tallies.get(block);
    if (tally === null)
      throw this.error({ en: `the block "${block.name}" contains itself`, zh: `块“${block.name}”包含其自身` });
    if (tally) return tally;
    if (depth > MAX_NESTING) throw this.error(TOO_DEEP);
    this.tallies.set(block, null);
    tally = this.tallyOf(this.contentOf(block, 0), depth);
    this.tallies.set(block, tally);
    return tally;
  }

  /** A block is read at about the size at which it is placed, so that chords and fits keep their tolerances. */
  private contentOf(block: Block, doublings: number): Content {
    const sizes = this.contents.get(block) ?? new Map<number, Content>();
    const known = sizes.get(doublings);
    if (known) return known;
    const records = this.source.records.copyAt(block.offset);
    const toBlock = turnAndShift(0, records.point(10, -this.source.unitM), 2 ** -doublings);
    records.next();
    const entities = readEntities({ ...this.source, records, unitM: this.source.unitM * 2 ** doublings });
    const resized = turnAndShift(0, [0, 0, 0], 2 ** doublings);
    const inserts = entities.inserts.map((insert) => ({ ...insert, placement: compose(insert.placement, resized) }));
    const content = { ...entities, inserts, toBlock, asOne: new Map() };
    this.contents.set(block, sizes.set(doublings, content));
    return content;
  }

  private place(insert: Insert, holder: Holder, out: Element[]): void {
    const block = this.blockOf(insert);
    if (block && this.tallyOfBlock(block, 0).elements === 0) return;
    if (!insert.grid) {
      this.placeCopy(insert, block, insert.placement, '', holder, out);
      return;
    }
    const { counts, steps } = insert.grid;
    for (let row = 0; row < counts[1]; row++) {
      for (let column = 0; column < counts[0]; column++) {
        const shift = turnAndShift(0, addScaled(scale(steps[0], column), steps[1], row));
        this.placeCopy(insert, block, compose(shift, insert.placement), `[${column},${row}]`, holder, out);
      }
    }
  }

  private placeCopy(
    insert: Insert,
    block: Block | undefined,
    own: Affine,
    cell: string,
    holder: Holder,
    out: Element[],
  ) {
    const placement = holder.placement === IDENTITY ? own : compose(holder.placement, own);
    const layer = insert.layer === INHERITED_LAYER ? holder.layer : insert.layer;
    const path = holder.path ? `${holder.path}/${insert.id}${cell}` : insert.id + cell;
    const instancePath = cell ? path : holder.path;
    const { id, name, blockName } = insert;

    const isSound = placement.every((value) => Math.abs(value) <= MAX_MAGNITUDE);
    if (!block || !isSound) {
      const at = [placement[9], placement[10], placement[11]] as const;
      const unreadable = isSound
        ? { reason: isUndefined(blockName), range: { min: at, max: at } }
        : { reason: IS_DAMAGED };
      const identity = { id, className: 'INSERT', name: name || blockName, typeName: blockName };
      out.push({
        ...identity,
        ...(instancePath && { instancePath }),
        role: 'unknown',
        layer,
        shapes: NO_SHAPES,
        unreadable,
      });
      return;
    }
    const content = this.contentOf(block, block.xref ? 0 : doublingsOf(placement));
    const inner = compose(placement, content.toBlock);
    if (block.xref) {
      const { path: stored, isOverlay } = block.xref;
      const drawingUnitM = this.source.unitM;
      this.references.push({
        id: path,
        storedPaths: [stored],
        placement: inner,
        drawingUnitM,
        nestDepth: MAX_NESTING,
        isOverlay,
      });
      return;
    }

    const stated =
      holder.stated || content.stated ? { ...holder.stated, ...content.stated, ...insert.stated } : insert.stated;
    const one = this.asOne(block, content, layer);
    if (!one) {
      this.takeApart(content, { placement: inner, layer, path, stated }, out, { name, typeName: blockName });
      return;
    }
    const copy: Draft = stretchElement(this.describedAs(one, stated), inner);
    copy.id = id;
    copy.name = name || blockName;
    copy.typeName = blockName;
    if (instancePath) copy.instancePath = instancePath;
    out.push(copy);
  }

  /** Most inserts of a block say the same, so their copies come from one pattern, which has every field in place. */
  private describedAs(one: Element, stated: Stated | null): Element {
    const last = this.patterns.get(one);
    if (last?.stated === stated) return last.pattern;
    const pattern = Object.assign({ typeName: '' }, stated, one, { id: '', className: 'INSERT', name: '' });
    this.patterns.set(one, { stated, pattern });
    return pattern;
  }

  private takeApart(content: Content, holder: Holder, out: Element[], names: Partial<Element>): void {
    for (const element of content.elements) {
      const layer = element.layer === INHERITED_LAYER ? holder.layer : element.layer;
      out.push(
        Object.assign(moved(element, holder.placement, holder.stated), names, { layer, instancePath: holder.path }),
      );
    }
    for (const insert of content.inserts) this.place(insert, holder, out);
  }

  private asOne(block: Block, content: Content, layer: string): Element | null {
    let one = content.asOne.get(layer);
    if (one !== undefined) return one;
    one = null;
    const { elements, references } = this.tallyOfBlock(block, 0);
    const { inserts, statingCount } = content;
    // What has a size or a name of its own is a thing of its own.
    const isPlain = inserts.every((insert) => !insert.stated && !insert.name) && statingCount <= 1;
    const isWrapper = content.elements.length === 0 && inserts.length === 1;
    if (elements <= MAX_PIECES && references === 0 && isPlain && !isWrapper) {
      const pieces: Element[] = [];
      this.takeApart(content, { ...DRAWING, layer }, pieces, {});
      const whole = asOneThing(pieces);
      if (whole && (inserts.length === 0 || whole.shapes.length > 0)) {
        const { instancePath: _, centreLine: __, ...stated } = Object.assign({}, ...pieces) as Element;
        one = { ...stated, ...whole };
      }
    }
    content.asOne.set(layer, one);
    return one;
  }
}

const pointsIn = (elements: readonly Element[]): number =>
  elements.reduce((sum, element) => sum + pointCountOf(element), 0);

/** What an element states outranks what its insert does. `Object.assign` is several times quicker here than a spread. */
const moved = (element: Element, placement: Affine, stated: Stated | null): Element =>
  stated ? Object.assign({}, stated, stretchElement(element, placement)) : stretchElement(element, placement);

const isUndefined = (name: string): Text => ({
  en: `the file does not define its block, "${name}"`,
  zh: `文件中没有块“${name}”的定义`,
});
const TOO_DEEP: Text = {
  en: `its blocks nest more than ${MAX_NESTING} deep`,
  zh: `块的嵌套超过 ${MAX_NESTING} 层`,
};
const TOO_MANY: Text = {
  en: `its blocks come to more than ${MAX_ELEMENTS} elements or ${MAX_REFERENCES} references; split the drawing`,
  zh: `块展开后超过 ${MAX_ELEMENTS} 个构件或 ${MAX_REFERENCES} 处外部参照，请拆分图形`,
};
