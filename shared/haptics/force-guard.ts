/** Well under what the supported devices can give, and enough to feel a wall. */
export const MAX_FORCE_N = 3;
export const RAMP_MS = 1000;
/** The page posts its input once a frame. After this long without it, nobody is watching the device. */
export const SILENCE_MS = 300;

/** Stands between the probe and the motors. Set `nowMs` before each tick, and `heardMs` on each input. */
export class ForceGuard {
  readonly output = new Float64Array(3);
  nowMs = Number.NaN;
  heardMs = Number.NaN;
  private rampStartMs = Number.NaN;

  /** Gives zero when input has stopped or a number is not finite, and ramps up again after either, as at the start. */
  limit(force: Float64Array): void {
    const { output } = this;
    const sizeN = Math.sqrt(force[0] * force[0] + force[1] * force[1] + force[2] * force[2]);
    const isSound = Number.isFinite(sizeN) && this.nowMs - this.heardMs <= SILENCE_MS;
    if (!isSound) this.rampStartMs = Number.NaN;
    else if (Number.isNaN(this.rampStartMs)) this.rampStartMs = this.nowMs;
    const share = Math.min(1, (this.nowMs - this.rampStartMs) / RAMP_MS) * Math.min(1, MAX_FORCE_N / sizeN);
    for (let k = 0; k < 3; k++) output[k] = share > 0 ? share * force[k] : 0;
  }
}
