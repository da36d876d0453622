import type { Element } from './element.ts';

/** What a tag, an item type, a block attribute or a table's column can say of an element. */
export type Stated = {
  -readonly [Key in
    | 'outerDiameterM'
    | 'nominalDiameterM'
    | 'section'
    | 'insulationM'
    | 'material'
    | 'maker'
    | 'systems']?: Element[Key];
};

/** Which line along a pipe a height or a depth is taken to. An invert is its inside bottom. */
export type Datum = 'centre' | 'top' | 'invert' | 'bottom';

/** What a row gives of the height of one end of a pipe. */
export interface Level {
  readonly height?: { readonly datum: Datum; readonly metres: number };
  readonly depthM?: number;
  readonly groundM?: number;
  /** A height that does not say what it is of: the ground's where another table gives depths, and otherwise the centre's. */
  readonly zM?: number;
}

export interface SurveyPoint extends Level {
  readonly eastM: number;
  readonly northM: number;
}

export interface SurveyPoints {
  /** The sheet's name, or the file's. */
  readonly name: string;
  readonly points: ReadonlyMap<string, SurveyPoint>;
}

/** A pipe's row, but for its ends. */
export interface PipeRow {
  readonly id: string;
  readonly sheetName: string;
  readonly name: string;
  readonly layer: string;
  readonly stated: Stated;
  readonly wallM: number;
  /** Whether its sheet has a column for depths. */
  readonly hasDepths: boolean;
  readonly depthTo: Datum | null;
}

export interface SurveyLine extends PipeRow {
  readonly ends: readonly { readonly point: string; readonly level: Level }[];
}

export interface PropertyRow {
  readonly id: string;
  /** The name of the file that holds the element, or empty. */
  readonly model: string;
  readonly stated: Stated;
}

/** The rows of a table that mean something only beside another sheet or model. */
export interface TableRows {
  readonly pointSheets: readonly SurveyPoints[];
  readonly lines: readonly SurveyLine[];
  readonly properties: readonly PropertyRow[];
}
