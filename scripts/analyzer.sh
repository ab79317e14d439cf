# shellcheck shell=bash
# The heapbridge command.

build_analyzer() {
  need_native_tools
  [[ -f build/build.ninja ]] || configure release
  build_native release heapbridge_cli
}

suite_analyzer() {
  need_packages jq:jq chromium:chromium bsdutils:script
  configure release -DHEAPBRIDGE_BUILD_TESTS=ON
  build_native release heapbridge_cli example_log
  say "Testing the heapbridge command"
  tests/analyzer/run
}
