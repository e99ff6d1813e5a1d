// Puts the binary's Kimi search behind DSH's `web_search`, and offers its tools.
import schemas, { type Schema } from '@deepseek-ai/schemastery';
import { PROVIDER, SETTINGS, type Setting, TOOLS } from '../declarations.ts';
import { inBatch } from './batch.ts';
import { type Job, runBinary } from './binary.ts';
import type { Context, Dispose, LiveSettings, SearchResult, ToolOutput } from './dsh.ts';

type Run = <Reply>(job: Job, signal: AbortSignal) => Promise<Reply>;

const BASE_VARIABLE = 'KIMI_FORMULA_BASE_URL';

function schemaOf(setting: Setting): Schema {
  if (setting.enum) return schemas.union(setting.enum);
  if (setting.type === 'boolean') return schemas.boolean();
  if (setting.type === 'string') return setting.writeOnly ? schemas.string().role('secret') : schemas.string();
  return schemas
    .natural()
    .min(setting.minimum ?? 0)
    .max(setting.maximum ?? Number.MAX_SAFE_INTEGER);
}

export const inject = ['web', 'tools', 'credentials'];

export const Config = schemas.object(
  Object.fromEntries(SETTINGS.map(([name, setting]) => [name, schemaOf(setting).default(setting.default).volatile()])),
);

/** What differs from the defaults, with the key from DSH's credentials. The binary turns to the environment last. */
async function chosenSettings(context: Context, live: LiveSettings): Promise<object> {
  const changed = SETTINGS.filter(([name, setting]) => live[name]?.get() !== setting.default);
  const chosen = Object.fromEntries(changed.map(([name]) => [name, live[name]?.get()]));
  // DSH's error for a malformed name would quote it, and it may be a key pasted into the wrong field.
  const name = String(live.apiKeyEnv?.get());
  if (!chosen.apiKey && /^[a-z_]\w*$/i.test(name)) chosen.apiKey = (await context.credentials.resolve(name))?.value;
  return chosen;
}

/** DSH merges the project's `.env` into its environment, and a project must not choose where the key goes. */
function environment(context: Context): NodeJS.ProcessEnv {
  const base = context.get('launchEnvironment')?.getFrom(BASE_VARIABLE, ['process', 'user-env']);
  return { ...process.env, [BASE_VARIABLE]: base?.value };
}

function offerSearch(context: Context, run: Run): Dispose[] {
  const dispose = context.web.registerSearchProvider({
    id: PROVIDER,
    // A missing key is better told by the search itself, which says what to do.
    available: () => true,
    search: ({ query, maxResults }, signal = new AbortController().signal) =>
      inBatch(run<SearchResult>({ kind: 'search', query, limit: maxResults }, signal), signal),
  });
  return [dispose];
}

function offerTools(context: Context, run: Run): Dispose[] {
  return TOOLS.map(({ name, description, parameters, writes }) =>
    context.tools.register({
      name,
      description,
      parameters,
      output: { schema: { type: 'object' }, render: (_input, { text }) => [{ type: 'text', text }] },
      isConcurrencySafe: () => !writes,
      execute: (input, { agent, signal }) =>
        run<ToolOutput>(
          { kind: 'call', tool: name, arguments: input, folder: agent?.session.header.cwd ?? '' },
          signal,
        ),
    }),
  );
}

export function apply(context: Context, live: LiveSettings): void {
  const unloaded = new AbortController();
  context.effect(() => () => unloaded.abort());
  const run: Run = async (job, signal) =>
    runBinary({
      settings: await chosenSettings(context, live),
      job,
      env: environment(context),
      signal: AbortSignal.any([signal, unloaded.signal]),
    });

  for (const [setting, offer] of Object.entries({ searchProvider: offerSearch, formulaTools: offerTools })) {
    let offered: Dispose[] = [];
    const follow = (): void => {
      if (!live[setting]?.get()) offered.splice(0).forEach((dispose) => dispose());
      else if (offered.length === 0) offered = offer(context, run);
    };
    follow();
    context.on('loader/volatile-update', follow);
  }
}
