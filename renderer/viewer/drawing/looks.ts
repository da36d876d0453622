import { DataTexture } from 'three';

/** How a part is drawn. The shaders read these numbers from the alpha of each part's texel. */
export const Look = {
  hidden: 0,
  solid: 1,
  /** A side of the selected finding: solid, and faintly seen through whatever hides it. */
  marked: 2,
  /** A side that holds or hides the link. */
  markedGlass: 3,
  /** Nearly clear, since it stands in the way, or is a volume and no thing. */
  glass: 4,
  ground: 5,
  ghost: 6,
  /** The ground as a side: a gridded patch above the link. */
  markedGround: 7,
  /** Both sides of a duplicate, which lie in one place, in stripes of both colours. */
  striped: 8,
} as const;
export type Look = (typeof Look)[keyof typeof Look];

/** The least that WebGL 2 promises. */
export const TEXTURE_WIDTH = 2048;

export const maskOf = (...looks: Look[]): number => looks.reduce<number>((mask, look) => mask | (1 << look), 0);

export interface Paint {
  /** 0xrrggbb. */
  readonly rgb: number;
  readonly look: Look;
}

const texelOf = ({ rgb, look }: Paint): number => (rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16) | (look << 24);

/** One texel a part, its colour and its look. All that a change of mode or selection sends to the GPU. */
export class PartLooks {
  readonly texture: DataTexture;
  private readonly texels: Int32Array;

  constructor(partCount: number) {
    const rows = Math.max(1, Math.ceil(partCount / TEXTURE_WIDTH));
    this.texels = new Int32Array(TEXTURE_WIDTH * rows);
    this.texture = new DataTexture(new Uint8Array(this.texels.buffer), TEXTURE_WIDTH, rows);
  }

  set(part: number, paint: Paint): void {
    this.texels[part] = texelOf(paint);
  }

  setByLayer(partLayers: Uint32Array, paints: readonly Paint[]): void {
    const texels = Int32Array.from(paints, texelOf);
    for (let part = 0; part < partLayers.length; part++) this.texels[part] = texels[partLayers[part]];
  }

  of(part: number): Look {
    return (this.texels[part] >> 24) as Look;
  }

  /** The looks that occur among the parts, as a mask. */
  among(parts: Uint32Array): number {
    let mask = 0;
    for (let i = 0; i < parts.length; i++) mask |= 1 << (this.texels[parts[i]] >> 24);
    return mask;
  }
}
