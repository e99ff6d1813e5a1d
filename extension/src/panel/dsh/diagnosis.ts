// Why DSH Web can't be shown. A frame tells its parent nothing of a failure, so the panel asks DSH itself.

export type Diagnosis = 'Down' | 'Other' | 'SignedOut' | 'NoPlugin' | 'Blocked';

const PLUGIN = '@dsh-bridge/dsh-plugin';
const PROBE_MS = 10_000;

/** The host permission lets these requests carry DSH's cookie, and set it. */
function get(url: string): Promise<Response> {
  return fetch(url, { credentials: 'include', cache: 'no-store', signal: AbortSignal.timeout(PROBE_MS) });
}

async function isDsh(origin: string): Promise<boolean> {
  const response = await get(`${origin}/manifest.webmanifest`);
  const manifest: { short_name?: unknown } | null = await response.json().catch(() => null);
  return manifest?.short_name === 'DSH';
}

function refusesFrames({ headers }: Response): boolean {
  const ancestors = /frame-ancestors([^;,]*)/i.exec(headers.get('content-security-policy') ?? '')?.[1];
  return ancestors === undefined ? headers.has('x-frame-options') : !ancestors.includes('chrome-extension:');
}

/** Nothing, if the frame should work. One that is showing is not taken away because DSH is slow. */
export async function diagnose(origin: string, isShowing: boolean): Promise<Diagnosis | undefined> {
  try {
    if (!(await isDsh(origin))) return 'Other';
    const page = await get(`${origin}/`);
    if (page.status === 401) return 'SignedOut';
    if (!page.ok || refusesFrames(page)) return 'Blocked';
    // DSH's page lists the plugins that it will load.
    return (await page.text()).includes(PLUGIN) ? undefined : 'NoPlugin';
  } catch (error) {
    return isShowing && !(error instanceof TypeError) ? undefined : 'Down';
  }
}

/** Trades the token in DSH's launch address for its cookie. False if DSH refuses it. The token is not kept. */
export async function signIn(origin: string, token: string): Promise<boolean> {
  try {
    return !(await isDsh(origin)) || (await get(`${origin}/?${new URLSearchParams({ token })}`)).status !== 401;
  } catch {
    return true;
  }
}
