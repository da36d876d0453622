/** For the few bytes of a name, which a loop compares sooner than `Buffer.compare` is called. */
export function areSameBytes(a: Uint8Array, startOfA: number, b: Uint8Array, startOfB: number, count: number): boolean {
  for (let i = 0; i < count; i++) if (a[startOfA + i] !== b[startOfB + i]) return false;
  return true;
}
