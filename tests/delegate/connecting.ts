import assert from 'node:assert/strict';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { it } from 'node:test';
import type { Dsh } from '../support/dsh/index.ts';
import { delegate, listen, relay } from './support.ts';

export function connecting(dsh: Dsh) {
  const doctor = (env = {}, ...flags: string[]) => delegate(dsh, ['doctor', '--json', ...flags], { env });
  const credentials = () => readFile(join(dsh.home, '.credentials.yaml'), 'utf8');
  const secret = async () => /secret: (\S+)/.exec(await credentials())![1];

  async function stranger() {
    const requests: string[] = [];
    const server = createServer((request, response) => {
      requests.push(`${request.url} ${request.headers.cookie}`);
      response.end('{"name":"Something else"}');
    });
    return { port: await listen(server), requests };
  }

  async function homeWith(name: string, content: string | Buffer) {
    const home = join(dsh.home, crypto.randomUUID());
    await mkdir(home);
    await writeFile(join(home, name), content);
    return home;
  }

  it('finds DSH behind another program, which gets no credential', async () => {
    const { port, requests } = await stranger();
    const found = await doctor({ DSH_BRIDGE_DISCOVERY_PORTS: `${port},${new URL(dsh.origin).port}` });
    assert.deepEqual(found.json, {
      ok: true,
      origin: dsh.origin,
      endpoint: 'preferred',
      via: 'persistent-secret',
      workspaceId: (await dsh.rpc<{ workspace }>('workspace/create', { request: { path: dsh.project } })).workspace
        .workspaceId,
      route: { provider: 'mock', model: 'mock-vision' },
    });
    const absent = await doctor({ DSH_BRIDGE_DISCOVERY_PORTS: `${port}` });
    assert.equal(absent.code, 2);
    assert.match(absent.stderr, /No running DSH.*dsh web.*sandbox/);
    const named = await doctor({ DSH_COOKIE: dsh.cookie }, '--origin', `http://127.0.0.1:${port}`);
    assert.equal(named.code, 2);
    assert.match(named.stderr, /does not answer as DSH/);
    assert.deepEqual(new Set(requests), new Set(['/manifest.webmanifest undefined']));
  });

  it('takes an address from the flag, then the environment, and uses no proxy', async () => {
    const { port, requests } = await stranger();
    const elsewhere = `http://127.0.0.1:${port}`;
    const given = await doctor({ DSH_BRIDGE_URL: elsewhere, http_proxy: elsewhere }, '--origin', dsh.launchUrl);
    assert.deepEqual([given.endpoint, given.origin, requests], ['given', dsh.origin, []]);
    const named = await doctor({ DSH_BRIDGE_URL: dsh.origin.replace('127.0.0.1', 'localhost') });
    assert.deepEqual([named.endpoint, named.via], ['env', 'persistent-secret']);
    const refused = await doctor({}, '--origin', dsh.origin.replace('http', 'https'));
    assert.equal(refused.code, 3);
    assert.match(refused.stderr, /loopback/);
  });

  it('sends a cookie that lasts a minute, and never the secret', async () => {
    const { flags, sent } = await relay(dsh);
    assert.equal((await doctor({}, ...flags)).code, 0);
    const claims = JSON.parse(Buffer.from(/=v1\.([\w-]+)\./.exec(sent.join(''))![1], 'base64url').toString());
    assert.equal(claims.expiresAt - claims.issuedAt, 60_000);
    assert.ok(!sent.join('').includes(await secret()));
  });

  it('signs in by a given cookie, the secret or the launch token', async () => {
    assert.equal((await doctor({ DSH_HOME: dsh.project, DSH_COOKIE: dsh.cookie })).via, 'env');
    assert.equal((await doctor({ DSH_COOKIE: 'dsh-auth-old=v1.a.b' })).via, 'persistent-secret');
    assert.equal((await doctor({ DSH_HOME: '', HOME: join(dsh.home, '..') })).via, 'persistent-secret');
    const resaved = await homeWith('.credentials.yaml', `\ufeff${(await credentials()).replaceAll('\n', '\r\n')}`);
    assert.equal((await doctor({ DSH_HOME: resaved })).via, 'persistent-secret');
    const log = `\ufeffdsh web: ${dsh.origin}/?token=older\r\n${dsh.output()}`;
    const home = await homeWith('dsh-web-boot.log', Buffer.from(log, 'utf16le'));
    assert.equal((await doctor({ DSH_HOME: home })).via, 'launch-token');
    const DSH_BOOT_LOG = join(home, 'dsh-web-boot.log');
    assert.equal((await doctor({ DSH_HOME: dsh.project, DSH_BOOT_LOG })).via, 'launch-token');
  });

  it('says why sign-in failed, without a secret', async () => {
    const wrong = 'W'.repeat(42) + 'A';
    const stale = join(await homeWith('log', `${dsh.origin}/?token=${wrong}`), 'log');
    for (const [content, why] of [
      [(await credentials()).replace(await secret(), wrong), /refused the secret/],
      [`refs: [${wrong}`, /not valid YAML/],
    ] as const) {
      const DSH_HOME = await homeWith('.credentials.yaml', content);
      const { code, stdout, stderr } = await doctor({
        DSH_HOME,
        DSH_COOKIE: `dsh-auth-x=${wrong}`,
        DSH_BOOT_LOG: stale,
      });
      assert.equal(code, 2);
      assert.match(stderr, why);
      assert.match(stderr, /refused DSH_COOKIE.*out of date/);
      assert.ok(!(stdout + stderr).includes(wrong));
    }
  });
}
