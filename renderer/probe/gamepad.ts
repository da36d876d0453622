import { MAX_FORCE_N } from '../../shared/haptics/force-guard.ts';

/** Sticks rest a little off centre. */
const DEAD_ZONE = 0.15;
/** Longer than a frame, so that pulses overlap; short, so that the rumble ends by itself when frames stop. */
const PULSE_MS = 120;
const [LEFT_TRIGGER, RIGHT_TRIGGER] = [6, 7];

export const connectedGamepad = (): Gamepad | null => navigator.getGamepads?.().find((pad) => pad?.connected) ?? null;

/** Squared, for fine moves near the centre. */
function stick(value = 0): number {
  return Math.sign(value) * (Math.max(0, Math.abs(value) - DEAD_ZONE) / (1 - DEAD_ZONE)) ** 2;
}

/** Right, away, up, turn and tilt, each from -1 to 1. */
export function pushOf({ axes, buttons }: Gamepad): number[] {
  const up = (buttons[RIGHT_TRIGGER]?.value ?? 0) - (buttons[LEFT_TRIGGER]?.value ?? 0);
  return [stick(axes[0]), -stick(axes[1]), stick(up), -stick(axes[2]), -stick(axes[3])];
}

/** Rumble has no direction. A surface uses the heavy motor, and an envelope only the light one. */
export function rumble(pad: Gamepad, forceN: number, isTouching: boolean): void {
  if (forceN === 0) return;
  const magnitude = Math.min(1, forceN / MAX_FORCE_N);
  const effect = { duration: PULSE_MS, strongMagnitude: isTouching ? magnitude : 0, weakMagnitude: magnitude };
  // A hidden page is refused, which is as it should be.
  pad.vibrationActuator?.playEffect('dual-rumble', effect).catch(() => undefined);
}
