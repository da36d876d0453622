import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { InputError } from '../../shared/input-error.ts';
import type { Service } from './service.ts';

const LOOPBACK = '127.0.0.1';
const TOKEN_BYTES = 16;

/**
 * Offers the service to a browser on this machine, and returns its address. The token is the first step of the path:
 * a cookie would also go to every other server on the loopback address, whatever its port.
 */
export async function listen(service: Service, port: number): Promise<string> {
  const token = randomBytes(TOKEN_BYTES).toString('hex');
  const server = createServer().listen(port, LOOPBACK);
  await once(server, 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(`--port ${port}`, {
      en: `the port is in use or not allowed (${code}); --port 0 picks a free one`,
      zh: `端口被占用或不允许使用（${code}）；--port 0 可自动选择空闲端口`,
    });
  });
  const { port: boundPort } = server.address() as AddressInfo;
  const ownHosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${boundPort}`).host);

  const guarded = new Hono()
    .use(async (context, next) => {
      const { host, origin } = context.req.header();
      // A foreign Host is a name that was rebound to this address; a foreign Origin is another site's page.
      if (!ownHosts.includes(host) || (origin !== undefined && origin !== `http://${host}`)) {
        return context.text('PipeClear answers only its own page.', 403);
      }
      if (!isSame(context.req.path.split('/')[1], token)) {
        return context.text(
          'Open the whole address that pipeclear serve printed.\n请打开 pipeclear serve 输出的完整地址。',
          401,
        );
      }
      // The page's own addresses are relative, so they need the slash.
      return context.req.path === `/${token}` ? context.redirect(`/${token}/`) : next();
    })
    .mount(`/${token}`, service);

  server.on('request', getRequestListener(guarded.fetch));
  return `http://${LOOPBACK}:${boundPort}/${token}/`;
}

function isSame(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}
