#!/usr/bin/env bash
# Installs the last commit outside the checkout, from git and from the release archive, and does the main job with each.
# There is one release build, in target/install. RELEASE_BINARY skips it, and so the git install.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
# Cargo never checks git sources for changes, and takes them for the checkout's. So they get a folder of their own,
# where only other people's crates are kept from one run to the next.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}/install
work=$(mktemp -d)
cd "$work"
unset DSH_BRIDGE_BUNDLES DSH_BRIDGE_AGENT

clean_up() {
  [[ -z ${bin:-} ]] || bridge stop >/dev/null || true
  [[ -z ${site:-} ]] || kill "$site"
  rm -rf "$work"
}
trap clean_up EXIT

# Every program on PATH but Node's.
mkdir without-node
IFS=: read -ra folders <<<"$PATH"
for folder in "${folders[@]}"; do ln -s "$folder"/* without-node 2>/dev/null || true; done
rm -f without-node/{node,nodejs,npm,npx,corepack,pnpm,yarn,dsh-bridge}

bridge() {
  PATH=$bin:$work/without-node DSH_BRIDGE_HOME=$bin.state DSH_BRIDGE_PORT=0 dsh-bridge "$@"
}

expect() {
  local text
  if ! text=$(bridge "${@:2}" 2>&1) || [[ $text != *"$1"* ]]; then
    printf 'dsh-bridge %s should have printed %s, but gave:\n%s\n' "${*:2}" "$1" "$text" >&2
    exit 1
  fi
}

write_page() {
  printf '<title>Shop</title><h1>Cart</h1><button onclick="%s.querySelector(`h1`).textContent = `Paid`">Pay</button>' \
    "$1" >page.html
}

# Meet a page's error, fix its source, and check again.
main_job() {
  bin=$1
  write_page documnet
  expect 'button "Pay"' open "127.0.0.1:$port" --headless
  bridge click 'button=Pay' >/dev/null
  expect 'documnet is not defined' console
  write_page document
  expect 'heading "Cart"' navigate reload
  expect 'Paid' click 'button=Pay'
  expect 'Closed 1 page' close
  expect 'Wrote the extension' setup extension
  expect 'Stopped' stop
}

mkfifo port
node -e '
  const server = require("http").createServer((_, response) => {
    response.writeHead(200, { "content-type": "text/html", "cache-control": "no-store" });
    response.end(require("fs").readFileSync("page.html"));
  }).listen(0, "127.0.0.1", () => console.log(String(server.address().port)))' >port &
site=$!
read -r port <port

if [[ -z ${RELEASE_BINARY:-} ]]; then
  echo "== cargo install, with no Node"
  # A repository of its own, since cargo can't fetch from a shallow clone.
  git init -q source
  git -C "$root" archive HEAD | tar -x -C source
  git -C source add --force .
  git -C source -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm 'The last commit'
  rm -f "$CARGO_TARGET_DIR"/release/deps/libbridge_*
  PATH=$work/without-node cargo install --locked --git "file://$work/source" --root from-git dsh-bridge
  rm -rf source
  main_job "$work/from-git/bin"
  export RELEASE_BINARY=$work/from-git/bin/dsh-bridge
fi

echo "== the release archive"
archive=$("$root/scripts/release.sh" dist)
(cd dist && shasum -a 256 --check --quiet "$archive.sha256")
mkdir unpacked
tar -xzf "$archive" -C unpacked --strip-components=1
(cd unpacked && shasum -a 256 --check --quiet SHA256SUMS)
ls unpacked/{generated/proto/bridge.proto,schema/tools.json} >/dev/null
main_job "$work/unpacked"
unzip -q unpacked/dsh-bridge-extension-*.zip -d extension
diff -r extension unpacked.state/extension

echo "== the npm tarballs"
mkdir app
cd app
echo '{ "private": true, "type": "module" }' >package.json
locked() { node -p "'$1@' + require('$root/node_modules/$1/package.json').version"; }
npm install --loglevel=error --prefer-offline --no-audit --no-fund ../unpacked/*.tgz "$(locked vite)" "$(locked @types/node)"
cat >use.ts <<'TS'
import assert from 'node:assert/strict';
import { bridgeError, checkToProvider, type BridgeError } from '@dsh-bridge/protocol';
import { dshBrowserBridge } from 'dsh-bridge-vite';
import 'dsh-bridge-vite/client';
import { resolveConfig } from 'vite';

const error: BridgeError = bridgeError('timeout', 'Too slow.');
assert.ok(error.retryable);
assert.ok(checkToProvider({ type: 'call' }));
const { plugins } = await resolveConfig({ configFile: false, plugins: [dshBrowserBridge()] }, 'serve');
assert.ok(plugins.some((plugin) => plugin.name.includes('dsh')));

export function misuse(): void {
  // @ts-expect-error: a message is a string
  bridgeError('timeout', 1);
  // @ts-expect-error: there is no such option
  dshBrowserBridge({ noSuchOption: true });
}
TS
"$root/node_modules/.bin/tsc" --strict --skipLibCheck --module nodenext --target es2023 --types node use.ts
DSH_BRIDGE_HOME=$work/app.state DSH_BRIDGE_PORT=0 node use.js
echo "Every install works."
