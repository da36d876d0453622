import type { StepIndex } from './step-index.ts';

/** From record to record, for relations that may hold every element of a file. A Map of that size is slow to fill. */
export class RecordTable {
  private readonly dense: Uint32Array;
  private readonly strays = new Map<number, number>();

  constructor({ places }: StepIndex) {
    this.dense = new Uint32Array(places.length);
  }

  set(id: number, other: number): void {
    if (id < this.dense.length && other < this.dense.length) this.dense[id] = other;
    else this.strays.set(id, other);
  }

  get(id: number): number | undefined {
    return (id < this.dense.length && this.dense[id]) || this.strays.get(id);
  }
}
