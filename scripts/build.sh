# shellcheck shell=bash
# Incremental builds of the native and .NET parts.

# configure PRESET [OPTION...]. CMake keeps options, so tests and benchmarks stay on once a command has asked
# for them. Until then they are off, and their libraries need not be installed.
configure() { quietly cmake --preset "$@"; }

# build_native PRESET [TARGET...]
build_native() {
  say "Building $1${2:+: ${*:2}}"
  quietly cmake --build --preset "$1" --parallel "$(nproc)" ${2:+--target "${@:2}"}
}

build_product() {
  need_runtime_tools
  [[ -f build/build.ninja ]] || configure release
  build_native release heapbridge
}

build_project() {
  say "Building $1"
  quietly dotnet build "$1"/*.csproj --configuration Release
}

# run_project FOLDER [ARGUMENT...] builds a .NET program and starts it as a user would: `dotnet app.dll`.
run_project() {
  build_project "$1"
  dotnet "$1/bin/Release/net10.0/$(basename "$1"/*.csproj .csproj).dll" "${@:2}"
}
