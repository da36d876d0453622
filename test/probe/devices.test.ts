// No hardware is involved: each driver runs, in its real process and thread, against a mock that the test makes.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { ProbeProcess } from '../../main/devices/probe-process.ts';
import { MAX_FORCE_N } from '../../shared/haptics/force-guard.ts';
import { cutWindow, touchSceneOf } from '../../shared/haptics/window.ts';
import { projectPath, scratchFolder } from '../support/workspace.ts';

const PATIENTLY = { timeout: 60_000, interval: 20 };

/** A kilometre of wall, whose face is at y = 0.03: a ball of 10 mm at the origin has 20 mm to go. */
const wall = { type: 'box', from: [-500, 0.53, 0], to: [500, 0.53, 0], across: [0, 1, 0], widthM: 1, heightM: 2 };
const scene = touchSceneOf([{ part: 7, shapes: [wall], run: 7, stiffnessNPerM: 1000, friction: 0 }]);

function startProbe(device) {
  const task = { window: cutWindow(scene, [0, 0, 0]), start: [0, 0, 0], radiusM: 0.01, device };
  const probe = new ProbeProcess(task, async (centre) => cutWindow(scene, centre));
  const stop = () => {
    probe.stop();
    return probe.ended;
  };
  onTestFinished(stop);
  const frame = (input) => probe.frame({ target: [0, 0, 0], headingRad: 0, scale: 1, envelope: null, ...input });
  /** Posts frames, as the page does, until the state is as wanted. */
  const until = async (isReached, input = {}) => {
    for (let state = await frame(input); ; state = await frame(input)) {
      if (isReached(state)) return state;
      await sleep(10);
    }
  };
  return { probe, frame, until, stop };
}

const atLimit = ({ output }) => Math.hypot(...output) > MAX_FORCE_N - 1e-9;
const near = (vector) => vector.map((value) => expect.closeTo(value, 4));

describe('without a device', () => {
  test('the window follows the probe along a wall, which it never passes', async () => {
    const { until } = startProbe({ kind: 'none' });
    const state = await until(({ proxy, rateHz }) => proxy[0] > 59.99999 && rateHz > 0, { target: [60, 0.025, 0] });
    expect(state).toMatchObject({ proxy: near([60, 0.02, 0]), contact: { part: 7, normal: near([0, -1, 0]) } });
  });

  test('a recording starts at the proxy, and has a row for each tick', async () => {
    const { probe, until } = startProbe({ kind: 'none' });
    await until(({ tool }) => tool[1] > 0.029, { target: [0, 0.03, 0] });
    await probe.record(true);
    const { recordedTicks } = await until(({ tool }) => tool[2] > 0.09999, { target: [0, 0.03, 0.1] });
    const path = await probe.record(false);
    expect(path.length / 3).toBeGreaterThanOrEqual(recordedTicks);
    expect([...path.subarray(0, 3), ...path.subarray(-3)]).toEqual(near([0, 0.02, 0, 0, 0.03, 0.1]));
  });
});

/** Follows Haply's published conversation: an inventory on connection, then one reply for each message. */
async function mockHaply(arm = {}) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  onTestFinished(() => server.close());
  const mock = {
    y: -0.1,
    calibrated: true,
    isAttached: true,
    messages: [],
    mostInFlight: 0,
    port: server.address().port,
    ...arm,
  };
  mock.closed = once(server, 'connection').then(([socket]) => once(socket, 'close'));
  server.on('connection', (socket) => {
    let inFlight = 0;
    const reply = (extra = {}) => {
      const state = { cursor_position: { x: 0.01, y: mock.y, z: 0.14 }, control_mode: 'idle' };
      const device = { device_id: '04A1', state, status: { calibrated: mock.calibrated, in_use: true }, ...extra };
      const grip = { state: { orientation: { w: 0.8, x: 0.6, y: 0, z: 0 }, buttons: { a: false } } };
      inFlight = 0;
      socket.send(
        mock.raw ??
          JSON.stringify({ session_id: 1, inverse3: mock.isAttached ? [device] : [], wireless_verse_grip: [grip] }),
      );
    };
    socket.on('message', (data) => {
      mock.messages.push(JSON.parse(String(data)));
      mock.mostInFlight = Math.max(mock.mostInFlight, ++inFlight);
      if (mock.hangsUp) socket.terminate();
      else setTimeout(reply, 1);
    });
    reply({ config: { type: 'inverse3' } });
  });
  const forces = (key = 'vector') =>
    mock.messages.map(({ inverse3 }) => Object.values(inverse3[0].commands.set_cursor_force[key]).map((v) => v + 0));
  return { mock, forces, device: { kind: 'haply', port: mock.port, forceKey: 'vector' } };
}

describe('Haply', () => {
  test.each(['vector', 'values'])('pushes back, with the force under "%s", and ends on zero', async (forceKey) => {
    const { mock, forces, device } = await mockHaply();
    const { until, stop } = startProbe({ ...device, forceKey });
    expect(await until(() => true)).toMatchObject({ tool: [0, 0, 0], stylus: [0.6, 0, 0, 0.8] });
    mock.y = -0.07;
    expect(await until(atLimit)).toMatchObject({ tool: near([0, 0.03, 0]), force: near([0, -10, 0]) });
    await stop();
    await mock.closed;

    const sent = forces(forceKey);
    expect(mock.messages[0]).toMatchObject({
      session: { configure: { profile: { name: 'pipeclear:probe' } } },
      inverse3: [{ device_id: '04A1', configure: { preset: { preset: 'arm_front_centered' } } }],
    });
    expect(mock.messages.filter(({ session, inverse3 }) => session || inverse3[0].configure)).toHaveLength(1);
    expect(mock.mostInFlight).toBe(1);
    expect([sent[0], sent.at(-1)]).toEqual([near([0, 0, 0]), near([0, 0, 0])]);
    expect(sent).toContainEqual(near([0, -MAX_FORCE_N, 0]));
    expect(sent.some(([, y]) => y < 0 && y > 0.5 - MAX_FORCE_N)).toBe(true);
    expect(sent.every((force) => Math.hypot(...force) <= MAX_FORCE_N + 1e-9)).toBe(true);
  });

  test('turns and scales with the view, and applies stiffness at the hand', async () => {
    const { mock, device } = await mockHaply();
    const { until } = startProbe(device);
    const view = { headingRad: Math.PI / 3, scale: 4 };
    await until(() => true, view);
    mock.y = -0.1 + 0.011;
    const { force, output } = await until(({ output }) => Math.hypot(...output) > 0.49999 && output[0] < -0.433, view);
    expect(force).toEqual([0, -0.5, 0].map((newtons) => expect.closeTo(newtons, 1)));
    expect(output[1]).toBeCloseTo(-0.25, 1);
  });

  test('gives zero once the page is silent, and while the arm is not calibrated', async () => {
    const { mock, forces, device } = await mockHaply();
    const { until } = startProbe(device);
    await until(() => true);
    mock.y = -0.07;
    await until(() => forces().at(-1)[1] < -1);
    await vi.waitFor(() => expect(forces().at(-1)).toEqual([0, 0, 0]), PATIENTLY);

    await until(() => forces().at(-1)[1] < -1);
    mock.calibrated = false;
    const from = mock.messages.length + 2;
    await until(() => mock.messages.length > from + 50);
    expect(new Set(forces().slice(from).flat())).toEqual(new Set([0]));
  });

  test.each([
    ['no arm is attached', { isAttached: false }, /no Inverse3 or Minverse is attached/],
    ['the service hangs up', { hangsUp: true }, /does not answer/],
    ['the reply is of another format', { raw: '{"inverse3": {"04A1": {}}}' }, /not understood/],
  ])('says so when %s', async (_name, arm, message) => {
    const { device } = await mockHaply(arm);
    await expect(startProbe(device).until(() => false)).rejects.toThrow(message);
  });
});

const library = join(scratchFolder(), 'libmock-dhd.so');
const isCompiled =
  spawnSync('cc', ['-shared', '-fPIC', '-o', library, projectPath('test/probe/mock-dhd.c')]).status === 0;
if (!isCompiled) console.warn('Skipping the Force Dimension tests: their mock needs a C compiler, cc.');

describe.skipIf(!isCompiled)('Force Dimension', () => {
  afterEach(() => vi.unstubAllEnvs());

  function startMock(fault = '', path = library) {
    const log = join(scratchFolder(), 'calls.txt');
    vi.stubEnv('PIPECLEAR_DHD_LIBRARY', path).stubEnv('MOCK_DHD_LOG', log).stubEnv('MOCK_DHD_FAULT', fault);
    const calls = () => readFileSync(log, 'utf8').replaceAll('-0.000000', '0.000000').trim().split('\n');
    return { ...startProbe({ kind: 'forceDimension' }), calls };
  }
  const LET_GO = ['force 0.000000 0.000000 0.000000', 'close -1'];

  test('opens, limits, pushes towards the user, and lets go', async () => {
    const { until, stop, calls } = startMock();
    expect(await until(atLimit)).toMatchObject({ tool: near([0, 0.03, 0]), contact: { part: 7 } });
    await stop();
    expect(calls().slice(0, 4)).toEqual(['open', 'max 3 -1', 'enable 1 -1', LET_GO[0]]);
    expect(calls()).toContain('force 3.000000 0.000000 0.000000');
    expect(calls().slice(-2)).toEqual(LET_GO);
  });

  test("passes on the library's error, and lets go of a device that fails", async () => {
    await expect(startMock('absent').frame()).rejects.toThrow('Force Dimension: no device found');
    const { until, probe, calls } = startMock('unplugged');
    await expect(until(() => false)).rejects.toThrow('communication error');
    await probe.ended;
    expect(calls().slice(-2)).toEqual(LET_GO);
  });

  test('a library that crashes ends only the probe, and one that is missing is named', async () => {
    await expect(startMock('crash').until(() => false)).rejects.toThrow('The probe has stopped.');
    const missing = join(scratchFolder(), 'missing.so');
    await expect(startMock('', missing).frame()).rejects.toThrow(`${missing} could not be loaded`);
  });
});
