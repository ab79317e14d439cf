# shellcheck shell=bash
# What goes into dist/, and the suite that tests it.

pack_nuget() {
  build_product
  build_native release heapbridge_dotnet
  say "Packing dist/HeapBridge.$(<version.txt).nupkg"
  quietly dotnet pack dotnet/HeapBridge --configuration Release --output dist
}

pack_windows() {
  local headers=$PWD/build/windows/headers
  need_analyzer_tools
  need_packages g++-mingw-w64-x86-64-posix:x86_64-w64-mingw32-g++-posix libz-mingw-w64-dev
  say "Building dist/heapbridge.exe"
  # The header-only libraries, apart from the rest of /usr/include, which is for Linux.
  mkdir -p "$headers" dist
  ln --symbolic --force --target-directory "$headers" /usr/include/{boost,CLI,fmt,nlohmann,xxhash.h}
  quietly cmake -S . -B build/windows -G Ninja --toolchain cmake/mingw-w64.cmake -DHEAPBRIDGE_ANALYZER_ONLY=ON \
    -DHEAPBRIDGE_ANALYZER_HEADERS="$headers"
  quietly cmake --build build/windows --parallel "$(nproc)"
  cp build/windows/bin/heapbridge.exe dist/
}

pack() {
  pack_nuget
  pack_windows
}

suite_packaging() {
  need_packages git:git pkgconf:pkg-config unzip:unzip wine:wine wine64 zsh:zsh fish:fish mandoc:mandoc
  pack
  build_native release
  say "Testing the packages"
  tests/packaging/run
}
