#!/usr/bin/env bash
# tidy.sh CLANG_TIDY FILE analyses one file, unless it has passed before and nothing that it reads has changed.
set -euo pipefail
clang_tidy=$1 file=$2

settings=$({
  "$clang_tidy" --version
  "$clang_tidy" -p build --dump-config "$file"
  grep --fixed-strings "/$file\"" build/compile_commands.json || true
  cat "${BASH_SOURCE[0]}"
} | sha256sum)
passed=build/tidy/$file.${settings:0:16}
sha256sum --check --status "$passed" 2>/dev/null && exit

mkdir -p "${passed%/*}"
# Without carets, clang does not count aloud the warnings that it hid in system headers.
"$clang_tidy" -p build --quiet "$file" --extra-arg=-fno-caret-diagnostics --extra-arg=-Wno-error \
  --extra-arg=-Wno-unknown-warning-option --extra-arg="-Wp,-MD,$PWD/$passed.d"
sed 's/^[^ ]*://; s/\\$//' "$passed.d" | xargs sha256sum >"$passed.new"
mv "$passed.new" "$passed"
