import { parse } from 'node:path';
import { Hono } from 'hono';
import { z } from 'zod';
import type { RuleLibrary } from '../../../shared/api/service.ts';
import { DEFAULT_SETS } from '../../store/load-standards.ts';
import { withRuleStore } from '../../store/rule-store.ts';
import { deliver, plainName } from '../deliver.ts';
import { readBody } from '../read-body.ts';
import type { Session } from '../session.ts';

const named = z.object({ name: z.string() });
const place = z.object({ categoryA: z.string(), categoryB: z.string(), direction: z.enum(['horizontal', 'vertical']) });
const edit = place.extend({
  metres: z.number().nullable().optional(),
  isConfirmed: z.boolean().optional(),
  clause: z.string().optional(),
});

/** Each change answers with the set as it then stands. */
export const ruleRoutes = (session: Session) =>
  new Hono()
    .post('/list', (context) =>
      context.json<RuleLibrary>({ sets: withRuleStore((store) => store.list()), defaults: DEFAULT_SETS }),
    )
    .post('/edit', async (context) => {
      const body = await readBody(context, named.extend({ edit }));
      return context.json(withRuleStore((store) => store.edit(body.name, body.edit)));
    })
    .post('/reset', async (context) => {
      const body = await readBody(context, named.extend({ place: place.optional() }));
      return context.json(withRuleStore((store) => store.reset(body.name, body.place)));
    })
    .post('/copy', async (context) => {
      const { name, newName } = await readBody(context, named.extend({ newName: z.string() }));
      return context.json(withRuleStore((store) => store.copy(name, newName)));
    })
    .post('/delete', async (context) => {
      const { name } = await readBody(context, named);
      withRuleStore((store) => store.delete(name));
      return context.json(null);
    })
    .post('/import', async (context) => {
      const { path } = await readBody(context, z.object({ path: z.string() }));
      const { readRuleFile } = await import('../../store/rule-tables/read-rule-file.ts');
      const set = await readRuleFile(path);
      const stored = withRuleStore((store) => {
        // An import never replaces a set.
        let name = parse(path).name;
        for (let copy = 2; store.has(name); copy++) name = `${parse(path).name} (${copy})`;
        return store.add({ ...set, name });
      });
      return context.json(stored);
    })
    .post('/export', async (context) => {
      const request = named.extend({
        fileName: plainName,
        form: z.enum(['list', 'matrix']),
        language: z.enum(['en', 'zh']),
      });
      const { name, fileName, form, language } = await readBody(context, request);
      const { writeRuleFile } = await import('../../store/rule-tables/write-rule-file.ts');
      const set = withRuleStore((store) => store.get(name));
      return deliver(context, session, fileName, (path) => writeRuleFile(path, set, form, language));
    });
