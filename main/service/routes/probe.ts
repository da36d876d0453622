import { extname } from 'node:path';
import { Hono } from 'hono';
import { z } from 'zod';
import { MAX_PROBE_RADIUS_M, PROBE_SIGHT_M } from '../../../shared/api/probe.ts';
import type { ProbeProcess } from '../../devices/probe-process.ts';
import { deliver, plainName } from '../deliver.ts';
import { JobFailure } from '../failure.ts';
import { readBody } from '../read-body.ts';
import type { Session } from '../session.ts';

const coordinate = z.number().min(-1e9).max(1e9);
const point = z.tuple([coordinate, coordinate, coordinate]);
const materialsPath = z.string().nullable();
const envelope = z.object({ distanceM: z.number().min(0).max(PROBE_SIGHT_M), parts: z.array(z.int()).nullable() });

const startSchema = z.object({
  near: point,
  towardsEye: point,
  radiusM: z.number().positive().max(MAX_PROBE_RADIUS_M),
  materialsPath,
  device: z.discriminatedUnion('kind', [
    z.object({ kind: z.enum(['none', 'forceDimension']) }),
    z.object({ kind: z.literal('haply'), port: z.int().min(1).max(65535), forceKey: z.enum(['vector', 'values']) }),
  ]),
});
const inputSchema = z.object({
  target: point,
  headingRad: z.number(),
  scale: z.number().min(0.1).max(100),
  envelope: envelope.nullable(),
});
const voxelSchema = z.object({
  resolution: z.int().min(1).max(512),
  around: z.object({ centre: point, sideM: z.number().positive() }).nullable(),
  materialsPath,
});

const rulesOf = async (path: string | null) =>
  path === null ? [] : (await import('../../probe/read-materials.ts')).readMaterials(path);

/** The probe's own code loads when it is first asked for. */
export function probeRoutes(session: Session) {
  let probe: ProbeProcess | null = null;
  let recorded: Float64Array = new Float64Array();
  /** Starts and stops take turns, so that no two probes ever hold one device. */
  let turn: Promise<unknown> = Promise.resolve();
  session.onClose(() => probe?.stop());

  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = turn.then(work);
    turn = result.catch(() => undefined);
    return result;
  }

  async function stop(): Promise<null> {
    probe?.stop();
    await probe?.ended;
    return null;
  }

  async function start({ near, towardsEye, radiusM, device, materialsPath }: z.infer<typeof startSchema>) {
    await stop();
    const rules = await rulesOf(materialsPath);
    const beginning = await session.run('probeStart', { near, towardsEye, radiusM, rules });
    const { ProbeProcess } = await import('../../devices/probe-process.ts');
    probe = new ProbeProcess({ ...beginning, radiusM, device }, (centre) =>
      session.run('probeWindow', { centre, rules }),
    );
    return beginning.start;
  }

  function running(): ProbeProcess {
    if (probe) return probe;
    throw new JobFailure({ reason: { en: 'The probe has not been started.', zh: '探针尚未启动。' } });
  }

  return new Hono()
    .post('/start', async (context) => {
      const request = await readBody(context, startSchema);
      return context.json(await inTurn(() => start(request)));
    })
    .post('/stop', async (context) => context.json(await inTurn(stop)))
    .post('/frame', async (context) => context.json(await running().frame(await readBody(context, inputSchema))))
    .post('/envelope', async (context) =>
      context.body(await session.run('probeEnvelope', await readBody(context, envelope.extend({ centre: point })))),
    )
    .post('/record', async (context) => {
      const { isOn } = await readBody(context, z.object({ isOn: z.boolean() }));
      recorded = await running().record(isOn);
      return context.json(recorded.length / 3);
    })
    .post('/path', async (context) => {
      const { fileName } = await readBody(context, z.object({ fileName: plainName }));
      const { writePath } = await import('../../probe/path-file.ts');
      return deliver(context, session, fileName, (path) => writePath(path, recorded));
    })
    .post('/voxels', async (context) => {
      const { materialsPath, ...request } = await readBody(context, voxelSchema);
      const { summary, cells } = await session.run('voxels', { ...request, rules: await rulesOf(materialsPath) });
      const form = new FormData();
      form.set('summary', JSON.stringify(summary));
      form.set('cells', new Blob([cells]));
      return new Response(form);
    })
    .post('/voxel-file', async (context) => {
      const { materialsPath, fileName, ...request } = await readBody(
        context,
        voxelSchema.extend({ fileName: plainName }),
      );
      const format = extname(fileName) === '.csv' ? 'csv' : 'vti';
      const rules = await rulesOf(materialsPath);
      return deliver(context, session, fileName, (path) =>
        session.run('voxelFile', { ...request, rules, path, format }),
      );
    });
}
