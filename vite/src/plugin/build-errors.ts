// Vite announces a build error once, to the pages that are connected then, and never says that it is over.
import { isAbsolute, posix, resolve } from 'node:path';
import { isDeepStrictEqual, stripVTControlCharacters } from 'node:util';
import type { BuildError } from '@dsh-bridge/protocol';
import type { DevEnvironment, EnvironmentModuleNode, ErrorPayload, HotPayload, ViteDevServer } from 'vite';
import { projectPath } from '../stamp/stamps.ts';

type ViteError = Pick<ErrorPayload['err'], 'message' | 'id' | 'loc'>;

interface Standing {
  error: BuildError;
  module: EnvironmentModuleNode | undefined;
  wasImported: boolean;
}

const MESSAGE_CHARS = 400;
const QUIET_EDIT_MS = 500;
const VUE_PLACE = /^\[@?vue\/compiler-sfc] [^]*?\n\n(.+)\n(?:[^]*?\n)??(\d+) *\|.*\n *\| *\^/;
const SASS_PLACE = /^\[sass] [^]*╵\n +(.+?) +(\d+):\d+/;

/** Keeps each error until its module builds again, or nothing imports it. */
export class BuildErrors {
  current: BuildError | undefined;
  readonly #client: DevEnvironment;
  readonly #onChange: (error: BuildError | undefined) => void;
  readonly #byModule = new Map<string | undefined, Standing>();

  constructor(vite: ViteDevServer, onChange: (error: BuildError | undefined) => void) {
    this.#client = vite.environments.client;
    this.#onChange = onChange;
    // No hook sees the errors that Vite sends.
    const { hot } = this.#client;
    const send = hot.send.bind(hot) as (...parts: unknown[]) => void;
    hot.send = (...parts: unknown[]): void => {
      const payload = parts[0] as HotPayload;
      if (payload.type === 'error') this.#add(payload.err);
      if (['update', 'full-reload', 'prune'].includes(payload.type)) this.#checkAgain();
      send(...parts);
    };
    // An edit that a framework's plugin takes for no change sends nothing.
    vite.watcher.on('all', () => {
      if (this.current) setTimeout(() => this.#checkAgain(), QUIET_EDIT_MS).unref();
    });
  }

  #add(thrown: ViteError): void {
    const { moduleGraph, config } = this.#client;
    const error = describe(thrown, config.root);
    const module = moduleGraph.getModuleById(thrown.id ?? posix.join(config.root, error.file ?? ''));
    this.#byModule.set(module?.url, { error, module, wasImported: Boolean(module?.importers.size) });
    this.#announce();
  }

  /** A page that fetches the module shares this transform, so it hears the verdict before it runs the module. */
  #checkAgain(): void {
    for (const [url, standing] of this.#byModule) {
      const forget = (): void => {
        if (this.#byModule.get(url) !== standing) return;
        this.#byModule.delete(url);
        this.#announce();
      };
      const { module, wasImported } = standing;
      if (!module || (wasImported && module.importers.size === 0)) forget();
      else {
        this.#client.transformRequest(module.url).then(forget, (thrown: ViteError & { code?: string }) => {
          const isGone = thrown.code === 'ERR_LOAD_URL' || (wasImported && module.importers.size === 0);
          if (isGone) forget();
          else this.#add({ message: thrown.message, loc: thrown.loc, id: module.id ?? undefined });
        });
      }
    }
  }

  #announce(): void {
    const latest = [...this.#byModule.values()].at(-1)?.error;
    if (isDeepStrictEqual(latest, this.current)) return;
    this.current = latest;
    this.#onChange(latest);
  }
}

function describe(thrown: ViteError, root: string): BuildError {
  const text = stripVTControlCharacters(String(thrown.message));
  const { file, line } = placeOf(thrown, text);
  // The place and the code frame around the cause would cost tokens in every reply.
  const [cause = ''] = text.replace(/^Transform failed with .*\s+/, '').split(/\n\s*(?:\n|[╭╷]|>? *\d+ *[|│])/);
  const bare = cause.replaceAll(`${root}/`, '').replace(/^\S+\.\w+(?::\d+:\d+:?|:) | \(\d+:\d+\)$/g, '');
  return {
    message: bare.replace(/\s+/g, ' ').trim().slice(0, MESSAGE_CHARS).toWellFormed(),
    ...(file ? { file: projectPath(file, root) } : {}),
    ...(Number.isInteger(line) && line > 0 ? { line } : {}),
  };
}

function placeOf({ id, loc }: ViteError, text: string): { file: string | undefined; line: number } {
  // For these two, `loc` counts from the script's tag, or names the stylesheet that imports the broken one.
  const [, named, line] = VUE_PLACE.exec(text) ?? SASS_PLACE.exec(text) ?? [];
  if (named) return { file: resolve(named), line: Number(line) };
  return {
    file: (loc?.file && isAbsolute(loc.file) ? loc.file : id)?.split('?')[0],
    // Oxc and esbuild may give the line only in their text.
    line: loc?.line ?? Number(/\.\w+:(\d+):\d+/.exec(text)?.[1]),
  };
}
