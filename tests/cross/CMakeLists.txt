# libheapbridge_android as near to a device's as Debian allows: with Android's jni.h and liblog, and the
# device's side of the platform seam. scripts/cross.sh configures this once for each target.
cmake_minimum_required(VERSION 3.22)
project(heapbridge_cross LANGUAGES C CXX)

set(root ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

find_path(ANDROID_HEADERS nativehelper/jni.h PATH_SUFFIXES android REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_library(HEAPBRIDGE_LIBLOG log PATH_SUFFIXES android REQUIRED)
include_directories(SYSTEM ${ANDROID_HEADERS} ${ANDROID_HEADERS}/nativehelper include)
add_compile_definitions(HEAPBRIDGE_AS_ON_ANDROID)

set(ANDROID ON)
add_subdirectory(${root} heapbridge EXCLUDE_FROM_ALL)

if(CMAKE_CROSSCOMPILING)
  enable_testing()
  add_subdirectory(${root}/tests/monodroid monodroid)

  # The other tests of this library's code that need no JVM.
  find_package(fmt REQUIRED)
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
  set(unit ${root}/tests/native/unit)
  add_executable(unit_tests ${unit}/counters_test.cpp ${unit}/log_file_test.cpp ${unit}/log_test.cpp)
  target_include_directories(unit_tests PRIVATE ${root}/src ${root}/include)
  target_link_libraries(unit_tests PRIVATE heapbridge_android_static fmt::fmt-header-only GTest::gtest_main rapidcheck)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # qemu 7.2 gives a 32-bit program the wrong address with a SIGBUS, which these two depend on.
    set(filter --gtest_filter=-*.GoesOnWhenRotationEmptiesTheFile:*.AnotherFilesBusErrorStillEndsTheProcess)
  endif()
  add_test(NAME unit COMMAND unit_tests --gtest_brief=1 ${filter})
  set_tests_properties(unit PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=100")

  # Parsing these is most of an unoptimised build.
  target_precompile_headers(heapbridge_portable PRIVATE <algorithm> <chrono> <fmt/format.h> <functional> <mutex>
                            <span> <vector>)
  target_precompile_headers(heapbridge_android_objects REUSE_FROM heapbridge_portable)
endif()
