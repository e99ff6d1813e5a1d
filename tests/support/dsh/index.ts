// Runs the real DSH on a free loopback port, in a scratch home, with the scripted model of model.ts.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { installDsh, ROOT, run } from './install.ts';
import { type Model, startModel } from './model.ts';

export * from './model.ts';

export interface DshOptions {
  /** Absolute paths of plugin folders or tarballs. */
  plugins?: string[];
  env?: Record<string, string>;
  /** More YAML rows for the profile's patch. */
  patch?: string;
  /** Runs once the profile exists, before DSH starts. */
  prepare?(installation: DshInstallation): Promise<void>;
}

export interface DshInstallation {
  /** The `dsh` command, and the environment to run it in, with `dsh` and `pnpm` on its PATH. */
  command: string;
  env: NodeJS.ProcessEnv;
  /** DSH_HOME. */
  home: string;
  /** An empty folder to use as a workspace. */
  project: string;
}

export interface Dsh extends DshInstallation {
  origin: string;
  /** Signs a browser in. It changes at a restart. */
  launchUrl: string;
  /** A Cookie header for DSH's API. */
  cookie: string;
  model: Model;
  /** What DSH has printed since it last started. */
  output(): string;
  /** Calls DSH's RPC, as in `rpc('session/cancel', { request: { sessionId } })`, and throws its errors. */
  rpc<Value = unknown>(method: string, args?: object): Promise<Value>;
  /** Starts a conversation in the workspace `project`, and gives its id. */
  createSession(): Promise<string>;
  /** Kills DSH, runs `whileDown`, and starts it again on the same port. */
  restart(whileDown?: () => Promise<void>): Promise<void>;
  stop(): Promise<void>;
}

interface Server {
  launchUrl: string;
  output(): string;
  kill(): Promise<void>;
}

function killGroup(child: ChildProcess): void {
  if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
}

async function serve({ command, env, project }: DshInstallation, port: string): Promise<Server> {
  const child = spawn(command, ['web', '--no-open', '--port', port], {
    cwd: project,
    env: { ...env, NODE_OPTIONS: `--require=${JSON.stringify(join(import.meta.dirname, 'wheel-fix.cjs'))}` },
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited = once(child, 'exit');
  const killAtExit = (): void => killGroup(child);
  process.once('exit', killAtExit);
  const kill = async (): Promise<void> => {
    process.off('exit', killAtExit);
    killGroup(child);
    await exited;
  };
  let output = '';
  const listening = new Promise<string>((resolve, reject) => {
    for (const pipe of [child.stdout, child.stderr]) {
      pipe.setEncoding('utf8').on('data', (text: string) => {
        output += text;
        const launchUrl = /dsh web: (http:\S+)\s/.exec(output)?.[1];
        if (launchUrl) resolve(launchUrl);
      });
    }
    exited.then(() => reject(new Error(`DSH ended before it listened:\n${output}`)), reject);
  });
  const launchUrl = await listening;
  // One round trip, so that a warning written earlier to the other pipe has been read.
  await fetch(new URL('/manifest.webmanifest', launchUrl));
  if (/entr(y|ies) did not activate/.test(output)) {
    await kill();
    throw new Error(`A DSH plugin did not load:\n${output}`);
  }
  return { launchUrl, output: () => output, kill };
}

async function prepareHome(scratch: string, modelPort: number, options: DshOptions): Promise<DshInstallation> {
  const command = await installDsh();
  const home = join(scratch, '.dsh');
  const project = join(scratch, 'project');
  const env = {
    ...process.env,
    PATH: [join(ROOT, 'node_modules/.bin'), join(command, '..'), process.env.PATH].join(delimiter),
    HOME: scratch,
    DSH_HOME: home,
    DSH_TELEMETRY_DISABLED: '1',
    MOCK_API_KEY: 'mock-key',
    ...options.env,
  };
  await mkdir(project);
  await run(command, ['web', '--dump-config'], { env, cwd: project, maxBuffer: Infinity });
  const patch = await readFile(join(import.meta.dirname, 'profile.patch.yml'), 'utf8');
  const rows = patch.replace('MOCK_PORT', String(modelPort)) + (options.patch ?? '');
  await writeFile(join(home, 'profiles/web/cordis.patch.yml'), rows);
  for (const plugin of options.plugins ?? []) {
    await run(command, ['plugin', '--profile', 'web', 'add', plugin], { env, cwd: project });
  }
  const installation = { command, env, home, project };
  await options.prepare?.(installation);
  return installation;
}

export async function startDsh(options: DshOptions = {}): Promise<Dsh> {
  const scratch = await realpath(await mkdtemp(join(tmpdir(), 'dsh-')));
  const model = await startModel();
  const cleanUp = async (): Promise<void> => {
    await model.close();
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
  };
  let installation: DshInstallation;
  let server: Server;
  try {
    installation = await prepareHome(scratch, model.port, options);
    server = await serve(installation, '0');
  } catch (error) {
    await cleanUp();
    throw error;
  }
  const { origin, port } = new URL(server.launchUrl);
  const signIn = await fetch(server.launchUrl, { redirect: 'manual' });
  const dsh: Dsh = {
    ...installation,
    origin,
    launchUrl: server.launchUrl,
    cookie: signIn.headers.getSetCookie()[0]?.split(';')[0] ?? '',
    model,
    output: () => server.output(),
    async rpc<Value>(method: string, args: object = {}): Promise<Value> {
      const response = await fetch(`${origin}/api/${method}`, {
        method: 'POST',
        // A kept connection could be one that DSH is closing.
        headers: { 'content-type': 'application/json', cookie: dsh.cookie, connection: 'close' },
        body: JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload: { args } }),
      });
      if (!response.ok) throw new Error(`${method}: HTTP ${response.status}`);
      const { result } = (await response.json()) as { result: { ok: boolean; value: Value; error?: unknown } };
      if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`);
      return result.value;
    },
    async createSession() {
      const { workspace } = await dsh.rpc<{ workspace: { workspaceId: string } }>('workspace/create', {
        request: { path: dsh.project },
      });
      const request = { workspaceId: workspace.workspaceId };
      return (await dsh.rpc<{ sessionId: string }>('session/create', { request })).sessionId;
    },
    async restart(whileDown) {
      await server.kill();
      await whileDown?.();
      server = await serve(installation, port);
      dsh.launchUrl = server.launchUrl;
    },
    async stop() {
      await server.kill();
      await cleanUp();
    },
  };
  return dsh;
}
