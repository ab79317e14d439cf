cmake_minimum_required(VERSION 3.22)
project(heapbridge VERSION 0.1.0 LANGUAGES C CXX)

option(HEAPBRIDGE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HEAPBRIDGE_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})

include(cmake/toolchain.cmake)

add_subdirectory(java)
add_subdirectory(src)

if(HEAPBRIDGE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(HEAPBRIDGE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
