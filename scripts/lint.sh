# shellcheck shell=bash disable=SC2154  # need_linters sets clang_format and clang_tidy.
# Formatters and static analysers. javac's and the C# compiler's warnings are errors in every build.

# Prints the files that match some patterns, committed or not, each followed by a NUL.
sources() {
  local file
  git ls-files -z --cached --others --exclude-standard -- "$@" | while IFS= read -rd '' file; do
    [[ ! -e $file ]] || printf '%s\0' "$file"
  done
}

lint_clang_format() {
  say "Checking the format of C and C++"
  sources '*.c' '*.cpp' '*.h' | xargs -0 "$clang_format" --dry-run --Werror
}

lint_clang_tidy() {
  say "Analysing C++"
  configure release -DHEAPBRIDGE_BUILD_TESTS=ON -DHEAPBRIDGE_BUILD_BENCHMARKS=ON
  sources '*.cpp' | xargs -0 -n 1 -P "$(nproc)" scripts/tidy.sh "$clang_tidy"
}

lint_dotnet_format() {
  say "Checking the format and style of C#"
  dotnet format HeapBridge.slnx --verify-no-changes
}

lint_shellcheck() {
  say "Analysing shell scripts"
  sources dev '*.sh' '*.bash' .ci/run tests/packaging/run tests/analyzer/{run,samples} | xargs -0 shellcheck --external-sources
}

run_lint() {
  need_runtime_tools
  need_test_libraries
  need_linters
  run_each lint_ shellcheck clang_format dotnet_format clang_tidy
}

run_format() {
  need_dotnet
  need_linters
  sources '*.c' '*.cpp' '*.h' | xargs -0 "$clang_format" -i
  dotnet format HeapBridge.slnx
}
