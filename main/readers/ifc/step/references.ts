/** The records that others refer to. */
export class References {
  private readonly isReferred: Uint8Array;
  /** Those whose numbers are too large for that array. */
  private readonly strays = new Set<number>();
  private end = 0;

  constructor(capacity: number) {
    this.isReferred = new Uint8Array(capacity);
  }

  add(id: number): void {
    if (id >= this.isReferred.length) this.strays.add(id);
    else {
      this.isReferred[id] = 1;
      if (id >= this.end) this.end = id + 1;
    }
  }

  has(id: number): boolean {
    return this.isReferred[id] === 1 || this.strays.has(id);
  }

  /** Those that are not there. Some exporters write #0 for nothing, so that is never one. */
  missing(isThere: (id: number) => boolean): number[] {
    const missing: number[] = [];
    for (let id = 1; id < this.end; id++) if (this.isReferred[id] === 1 && !isThere(id)) missing.push(id);
    return missing.concat([...this.strays].filter((id) => !isThere(id)));
  }
}
