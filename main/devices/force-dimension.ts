import koffi from 'koffi';
import { MAX_FORCE_N } from '../../shared/haptics/force-guard.ts';
import { InputError } from '../../shared/input-error.ts';
import type { Device } from './device.ts';
import { everyMillisecond } from './pacer.ts';

const SOURCE = 'Force Dimension';
const DEFAULT_DEVICE = -1;
const LIBRARY_NAMES: Partial<Record<NodeJS.Platform, string>> = { win32: 'dhd64.dll', darwin: 'libdhd.dylib' };

function loadLibrary() {
  const path = process.env.PIPECLEAR_DHD_LIBRARY ?? LIBRARY_NAMES[process.platform] ?? 'libdhd.so';
  try {
    const library = koffi.load(path);
    return {
      open: library.func('int dhdOpen()'),
      setMaxForce: library.func('int dhdSetMaxForce(double newtons, int8_t id)'),
      enableForce: library.func('int dhdEnableForce(uint8_t on, int8_t id)'),
      getPosition: library.func('int dhdGetPosition(_Out_ double *x, _Out_ double *y, _Out_ double *z, int8_t id)'),
      setForce: library.func('int dhdSetForce(double x, double y, double z, int8_t id)'),
      close: library.func('int dhdClose(int8_t id)'),
      lastError: library.func('const char *dhdErrorGetLastStr()'),
    };
  } catch {
    throw new InputError(SOURCE, {
      en: `${path} could not be loaded; install the maker's SDK, or give its path in PIPECLEAR_DHD_LIBRARY`,
      zh: `无法加载 ${path}；请安装厂商的 SDK，或在 PIPECLEAR_DHD_LIBRARY 中给出其路径`,
    });
  }
}

/** An omega, delta, sigma or lambda, through the user's copy of the maker's library. Its x is towards the user, and y right. */
export const forceDimension: Device = (hand) => {
  const dhd = loadLibrary();
  // A positive status is a notice, such as a saturated motor.
  const check = (status: number) => {
    if (status >= 0) return;
    const cause = dhd.lastError();
    throw new InputError(SOURCE, { en: cause, zh: `设备报告错误：${cause}` });
  };
  const [towards, right, up] = [0, 1, 2].map(() => new Float64Array(1));

  check(dhd.open());
  try {
    check(dhd.setMaxForce(MAX_FORCE_N, DEFAULT_DEVICE));
    check(dhd.enableForce(1, DEFAULT_DEVICE));
    everyMillisecond(() => {
      check(dhd.getPosition(towards, right, up, DEFAULT_DEVICE));
      hand.position[0] = right[0];
      hand.position[1] = -towards[0];
      hand.position[2] = up[0];
      if (!hand.tick()) return false;
      check(dhd.setForce(-hand.force[1], hand.force[0], hand.force[2], DEFAULT_DEVICE));
      return true;
    });
  } finally {
    dhd.setForce(0, 0, 0, DEFAULT_DEVICE);
    dhd.close(DEFAULT_DEVICE);
  }
};
