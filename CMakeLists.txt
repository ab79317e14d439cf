cmake_minimum_required(VERSION 3.22)
file(STRINGS version.txt version)
project(heapbridge VERSION ${version} LANGUAGES C CXX)

option(HEAPBRIDGE_BUILD_TESTS "Build the tests (needs GoogleTest and RapidCheck)" OFF)
option(HEAPBRIDGE_BUILD_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
set(HEAPBRIDGE_SANITIZERS "" CACHE STRING "The value for -fsanitize=, such as address,undefined")

include(cmake/toolchain.cmake)

add_subdirectory(java)
add_subdirectory(src)
include(cmake/install.cmake)

if(HEAPBRIDGE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(HEAPBRIDGE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
