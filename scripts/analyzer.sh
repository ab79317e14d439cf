# shellcheck shell=bash
# The heapbridge command.

build_analyzer() {
  need_native_tools
  [[ -f build/build.ninja ]] || configure release
  build_native release heapbridge_cli
}
