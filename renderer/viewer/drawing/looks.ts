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

/** One texel a part, its colour and its look. All that a change of mode or selection sends to the GPU. */
export class PartLooks {
  readonly texture: DataTexture;
  private readonly texels: Uint8Array;

  constructor(partCount: number) {
    const rows = Math.max(1, Math.ceil(partCount / TEXTURE_WIDTH));
    this.texels = new Uint8Array(4 * TEXTURE_WIDTH * rows);
    this.texture = new DataTexture(this.texels, TEXTURE_WIDTH, rows);
  }

  /** `rgb` is 0xrrggbb. */
  set(part: number, rgb: number, look: Look): void {
    this.texels[4 * part] = rgb >> 16;
    this.texels[4 * part + 1] = rgb >> 8;
    this.texels[4 * part + 2] = rgb;
    this.texels[4 * part + 3] = look;
  }

  of(part: number): Look {
    return this.texels[4 * part + 3] as Look;
  }

  /** The looks that occur among the parts, as a mask. */
  among(parts: Uint32Array): number {
    let mask = 0;
    for (let i = 0; i < parts.length; i++) mask |= 1 << this.texels[4 * parts[i] + 3];
    return mask;
  }
}
