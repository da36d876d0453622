/** Real drawings come to a few points for each byte, so only a strange one is counted through. */
const USUAL_POINTS = 500_000;
const USUAL_POINTS_A_BYTE = 4;

export type Spend = (points: number) => void;

export interface PointLimit {
  readonly maxPoints: number;
  readonly refusal: () => Error;
}

function spendingUpTo({ maxPoints, refusal }: PointLimit, onSpent?: (total: number) => void): Spend {
  let total = 0;
  return (points) => {
    total += points;
    if (!(total <= maxPoints)) throw refusal();
    onSpent?.(total);
  };
}

/**
 * Counts a reader's points against its limit. A few bytes can describe a huge circle, and reaching the limit takes a
 * gigabyte. So once a file yields unusually many, `countAll` runs through all of it and keeps nothing.
 */
export function createPointBudget(limit: PointLimit, fileBytes: number, countAll: (spend: Spend) => void): Spend {
  let usualPoints = USUAL_POINTS + USUAL_POINTS_A_BYTE * fileBytes;
  return spendingUpTo(limit, (total) => {
    if (total <= usualPoints) return;
    usualPoints = Infinity;
    countAll(spendingUpTo(limit));
  });
}
