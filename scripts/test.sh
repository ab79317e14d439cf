# shellcheck shell=bash
# The test suites. None skips: a runtime that is missing and cannot be installed is a failure.

all_suites=(native asan tsan cross analyzer dotnet packaging)

# test_preset PRESET [LAUNCHER...]
test_preset() {
  configure "$1" -DHEAPBRIDGE_BUILD_TESTS=ON
  build_native "$1"
  say "Testing $1"
  "${@:2}" ctest --preset "$1" --parallel "$(nproc)"
}

# Sanitizers before GCC 14 crash at random on kernels with 32 bits of address randomisation.
without_address_randomisation() {
  if setarch --addr-no-randomize true 2>/dev/null; then
    setarch --addr-no-randomize "$@"
  else
    "$@"
  fi
}

suite_native() { test_preset release; }

suite_asan() { test_preset asan without_address_randomisation; }

suite_tsan() { test_preset tsan without_address_randomisation; }

suite_dotnet() {
  need_example_libraries
  configure release -DHEAPBRIDGE_BUILD_TESTS=ON
  build_native release heapbridge heapbridge_cli heapbridge_faults future_collector
  run_project tests/dotnet
}

run_tests() {
  local suite suites=("$@")
  (($# > 0)) || suites=("${all_suites[@]}")
  for suite in "${suites[@]}"; do
    declare -F "suite_$suite" >/dev/null || fail "there is no suite '$suite'; the suites are: ${all_suites[*]}"
  done
  need_runtime_tools
  need_test_libraries
  need_test_jdks
  run_each suite_ "${suites[@]}"
  say "Passed: ${suites[*]}"
}
