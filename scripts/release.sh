#!/usr/bin/env bash
# Builds the release archive for this system, and prints its path. Needs cargo, zip and `npm ci` done.
# Usage: release.sh [FOLDER]    (default target/dist; RELEASE_BINARY names a release binary that is built already)
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$root/target/dist}"
out=$(cd "${1:-$root/target/dist}" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

system=$(rustc --print host-tuple)
binary=${RELEASE_BINARY:-}
if [[ -z $binary ]]; then
  (cd "$root" && cargo build --release --locked --package dsh-bridge)
  binary=${CARGO_TARGET_DIR:-$root/target}/release/dsh-bridge
  [[ $system != *windows* ]] || binary+=.exe
fi
version=$("$binary" --version | cut -d' ' -f2)
name=dsh-bridge-$version-$system
stage=$work/$name
mkdir -p "$stage/generated"

cp "$binary" "$root/LICENSE" "$root/CHANGELOG.md" "$stage"
# As in the repository, so that the manual's links work.
cp -R "$root/schema" "$root/skills" "$root/docs" "$stage"
cp -R "$root/generated/proto" "$root/generated/reference.md" "$stage/generated"
(cd "$root/generated/bundles/extension" && zip -qrX "$stage/dsh-bridge-extension-$version.zip" .)

pack() {
  cp "$root/LICENSE" "$1"
  (cd "$1" && npm pack --loglevel=error --pack-destination "$stage" >/dev/null)
}

mkdir "$work/vite" "$work/protocol"
cp -R "$root/vite/package.json" "$root/vite/dist" "$work/vite"
pack "$work/vite"

# The workspace imports this package as TypeScript, which Node does not run from node_modules.
"$root/node_modules/.bin/tsc" -p "$root/generated/typescript" --noEmit false --declaration \
  --rewriteRelativeImportExtensions --rootDir "$root/generated/typescript/src" --outDir "$work/protocol/dist" >&2
cp "$root/generated/typescript/package.json" "$work/protocol"
(cd "$work/protocol" && npm pkg set exports=./dist/index.js types=./dist/index.d.ts 'files[0]=dist')
pack "$work/protocol"

(cd "$stage" && find . -type f | cut -c3- | LC_ALL=C sort | xargs shasum -a 256 >"$work/SHA256SUMS")
mv "$work/SHA256SUMS" "$stage"
tar -czf "$out/$name.tar.gz" -C "$work" "$name"
(cd "$out" && shasum -a 256 "$name.tar.gz" >"$name.tar.gz.sha256")
echo "$out/$name.tar.gz"
