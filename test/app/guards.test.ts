import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { serveApp } from '../support/app.ts';
import { buildRenderer } from '../support/browser.ts';
import { pipeclear, scratchFolder } from '../support/workspace.ts';

beforeAll(buildRenderer);

/** Unlike fetch, it sends the path and the Host header just as they are given. */
const send = (url, path, { method = 'GET', headers = {} } = {}) =>
  new Promise((resolve, reject) => {
    const { hostname, port } = new URL(url);
    request({ hostname, port, path, method, headers }, async (response) =>
      resolve({ status: response.statusCode, text: (await response.toArray()).join('') }),
    )
      .on('error', reject)
      .end();
  });

test('answers only with its token, under its own name, to its own page', async () => {
  const { url } = await serveApp();
  const { pathname: base, host, port, hostname } = new URL(url);
  const statusOf = async (path, headers) => (await send(url, path, { method: 'POST', headers })).status;
  expect(hostname).toBe('127.0.0.1');

  expect(await statusOf(`${base}api/start`, { Origin: `http://${host}` })).toBe(200);
  expect(await statusOf(`${base}api/start`, { Host: `localhost:${port}` })).toBe(200);
  for (const path of ['/', '/api/start', `/${'0'.repeat(32)}/api/start`, `${base.slice(0, -2)}/api/start`]) {
    expect(await statusOf(path)).toBe(401);
  }
  for (const headers of [
    { Host: `pipes.example:${port}` },
    { Origin: 'http://pipes.example' },
    { Origin: 'null' },
    { Origin: `http://${hostname}` },
  ]) {
    expect(await statusOf(`${base}api/start`, headers)).toBe(403);
  }
  expect(new URL((await serveApp()).url).pathname).not.toBe(base);
});

test("never sends a file's bytes because a request names its path", async () => {
  const folder = scratchFolder();
  const secret = 'private-words';
  const paths = ['notes.txt', 'notes.ifc', 'notes.csv', 'notes.dxf'].map((name) => join(folder, name));
  for (const path of paths) writeFileSync(path, `${secret}\n${secret}\n`);
  const { url, request: post } = await serveApp();
  const base = new URL(url).pathname;

  for (const path of [
    paths[0],
    '../../package.json',
    '..%2f..%2fpackage.json',
    '%2e%2e/%2e%2e/package.json',
    '..\\..\\package.json',
  ]) {
    expect([400, 401, 404]).toContain((await send(url, base + path)).status);
  }
  const setup = { sources: paths.map((path) => ({ path })), ruleChoice: {}, options: {} };
  const answers = [
    await post('files/list', { folder, extensions: ['txt'] }),
    await post('site/open', { setup, lookAtDisk: true }),
    await post('rules/import', { path: paths[0] }),
    await post('rules/export', { name: paths[2], fileName: 'a.csv', form: 'list', language: 'en' }),
  ];
  for (const answer of answers) {
    const text = await answer.text();
    expect(text).toContain('notes.');
    expect(text).not.toContain(secret);
  }
});

test('a dropped file is kept in its own folder, whatever its name', async () => {
  const home = scratchFolder();
  const { url } = await serveApp([], home);
  const upload = (drop, name) =>
    fetch(`${url}api/files/upload?${new URLSearchParams({ drop, name })}`, { method: 'POST', body: 'bytes' });
  for (const [drop, name] of [
    ['1', '../a.ifc'],
    ['..', 'a.ifc'],
    ['1', '..\\a.ifc'],
    ['1', ''],
  ]) {
    expect((await upload(drop, name)).status).toBe(422);
  }
  expect(existsSync(join(home, 'data', 'dropped'))).toBe(false);
  expect(readFileSync(await (await upload('1', '给水 #1.ifc')).json(), 'utf8')).toBe('bytes');
  expect(readdirSync(join(home, 'data', 'dropped', '1'))).toEqual(['给水 #1.ifc']);
});

test('a port that is taken, a missing model or a bad rule set ends it with one message', async () => {
  const { port } = new URL((await serveApp()).url);
  for (const [args, named] of [
    [['--port', port], port],
    [['nowhere.ifc'], 'nowhere.ifc'],
    [['--rules', 'no-such-set'], 'no-such-set'],
  ]) {
    const { status, stderr } = pipeclear(['serve', '--no-open', ...args], { timeout: 60_000 });
    expect(status).toBe(2);
    expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(named)]);
  }
});
