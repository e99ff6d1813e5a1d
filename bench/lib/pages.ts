// The pages of the comparison, on loopback. The server keeps what the form sends, to check the form task by.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';

export const PATHS = {
  blank: '/blank',
  form: '/form',
  app: '/app',
  vec: '/std/vec/struct.Vec.html',
  iterator: '/std/iter/trait.Iterator.html',
  table: '/table',
};
export type PageName = keyof typeof PATHS;

export const FORM = {
  fields: [
    { id: 'first', label: 'First name', value: 'Ada' },
    { id: 'last', label: 'Last name', value: 'Lovelace' },
    { id: 'email', label: 'Email', value: 'ada@example.test' },
    { id: 'phone', label: 'Phone', value: '555 0100' },
    { id: 'company', label: 'Company', value: 'Analytical Engines' },
    { id: 'city', label: 'City', value: 'London' },
  ],
  select: { id: 'plan', label: 'Plan', value: 'Team' },
  check: { id: 'terms', label: 'Accept terms' },
  submit: 'Create account',
  confirmation: 'Account created',
};
/** The link of the find task, far down the sidebar of the `vec` page. */
export const METHOD = 'rsplitn_mut';
/** A quick back end, but not an instant one. */
const BACK_END_MS = 20;
const TYPES: Record<string, string> = { '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };

export function times(count: number, make: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => make(index)).join('');
}

export function page(title: string, body: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title><link rel="icon" href="data:,">
<style>body{font:14px sans-serif;margin:16px}form label{display:block;margin:8px 0}td,th{padding:4px 10px;text-align:left}
header ul,footer ul,.row{display:flex;gap:16px}ul{list-style:none;padding:0}.card{border:1px solid #ccd;border-radius:6px;padding:8px 16px;background:#f6f7fb}</style>${body}`;
}

function links(names: string): string {
  const item = (name: string): string => `<li><a href="/app?view=${name.toLowerCase()}">${name}</a></li>`;
  return names.split(' ').map(item).join('');
}

export function orders(count: number): string {
  const row = (i: number): string =>
    `<tr><td><a href="/app?order=${1000 + i}">#${1000 + i}</a></td><td>Customer ${i}</td><td>${['Paid', 'Pending', 'Refunded'][i % 3]}</td><td>$${((i * 37) % 900) + 20}.00</td><td><button>Edit</button></td></tr>`;
  return `<table><thead><tr><th>Order</th><th>Customer</th><th>Status</th><th>Total</th><th>Actions</th></tr></thead><tbody>${times(count, row)}</tbody></table>`;
}

const SIGN_UP = `<main><h1>Sign up</h1><form id="signup">
${FORM.fields.map(({ id, label }) => `<label>${label}<input id="${id}" name="${id}" required></label>`).join('')}
<label for="plan">Plan</label><select id="plan" name="plan"><option>Free</option><option>Team</option><option>Enterprise</option></select>
<label><input type="checkbox" id="terms" name="terms" required>Accept terms</label><button>${FORM.submit}</button></form><p id="result" role="status"></p></main>
<script>signup.onsubmit = async (e) => { e.preventDefault();
  const reply = await fetch('/submit', { method: 'POST', body: JSON.stringify(Object.fromEntries(new FormData(signup))) });
  result.textContent = await reply.text(); };</script>`;

const card = (i: number): string =>
  `<section class="card"><h3>${['Revenue', 'Orders', 'Refunds', 'Visitors'][i]}</h3><p>${1200 * (i + 1)}</p><small>Up ${i + 2}% on last week</small></section>`;

export const APP = page(
  'Orders',
  `<header><nav aria-label="Main"><ul>${links('Home Orders Products Customers Reports Settings')}</ul></nav></header>
<div class="row"><aside><h2>Views</h2><ul>${links('All Open Unpaid Shipped Returned Archived Drafts Flagged Wholesale Retail Gifts Subscriptions')}</ul></aside>
<main><h1>Orders</h1><div class="row">${times(4, card)}</div>
<p><input aria-label="Search orders" id="search"> <select aria-label="Period"><option>Today</option><option>This week</option><option>This month</option></select>
<button onclick="count.textContent++">Refresh</button> <button>Export</button> Refreshed <span id="count">0</span> times</p>${orders(50)}
<nav aria-label="Pages">${times(8, (i) => `<a href="/app?page=${i + 1}">Page ${i + 1}</a> `)}</nav></main>
<aside><h2>Activity</h2><ul>${times(15, (i) => `<li><p>Customer ${i * 3} left a note, ${i + 1} h ago</p></li>`)}</ul></aside></div>
<footer><ul>${links('Help Privacy Terms Status')}</ul></footer>`,
);

const GENERATED: Record<string, string> = {
  '/blank': page('Blank', '<p>Blank</p>'),
  '/form': page('Sign up', SIGN_UP),
  '/app': APP,
  '/table': page('All orders', `<main><h1>All orders</h1>${orders(5000)}</main>`),
};

export interface Site {
  origin: string;
  submissions: { code: string; values: unknown }[];
  close(): void;
}

/** Serves these pages, `more` by their paths, and the Rust docs of the installed toolchain. */
export async function serveSite(more: Record<string, string> = {}): Promise<Site> {
  const docs = join(execFileSync('rustc', ['--print', 'sysroot'], { encoding: 'utf8' }).trim(), 'share/doc/rust/html');
  const submissions: Site['submissions'] = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://127.0.0.1');
    if (pathname === '/submit') {
      const code = `K${Math.floor(1000 + Math.random() * 9000)}`;
      submissions.push({ code, values: await json(request) });
      setTimeout(() => response.end(`${FORM.confirmation}: ${code}`), BACK_END_MS);
      return;
    }
    const body = more[pathname] ?? GENERATED[pathname] ?? (await readFile(join(docs, pathname)).catch(() => undefined));
    const extension = extname(pathname);
    const type = /^(\.html)?$/.test(extension) ? 'text/html' : (TYPES[extension] ?? 'application/octet-stream');
    response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, submissions, close: () => server.close().closeAllConnections() };
}
