import type { Context } from 'hono';
import { z } from 'zod';
import { InputError } from '../../shared/input-error.ts';

/** A request's JSON, checked. */
export async function readBody<Schema extends z.ZodType>(context: Context, schema: Schema): Promise<z.infer<Schema>> {
  const parsed = schema.safeParse(await context.req.json().catch(() => undefined));
  if (parsed.success) return parsed.data;
  const cause = z.prettifyError(parsed.error);
  throw new InputError(context.req.path, { en: `the request is not valid. ${cause}`, zh: `请求无效。${cause}` });
}
