# Compiler settings and the libraries that every folder uses.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)

# By default only with the compiler that CI uses: a newer one's new warning must not stop someone's first build.
set(is_reference_build OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT HEAPBRIDGE_SANITIZERS
   AND "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^GNU 12\\.")
  set(is_reference_build ON)
endif()
option(HEAPBRIDGE_WARNINGS_AS_ERRORS "Fail on a compiler warning" ${is_reference_build})
if(HEAPBRIDGE_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

if(HEAPBRIDGE_SANITIZERS)
  add_compile_options(-fsanitize=${HEAPBRIDGE_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${HEAPBRIDGE_SANITIZERS})
endif()

# List a program's tests when ctest runs, in the environment that its preset gives the sanitizers.
set(CMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE PRE_TEST)

if(HEAPBRIDGE_ANALYZER_ONLY)
  return()
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(Java 17 REQUIRED COMPONENTS Development)

include(${CMAKE_CURRENT_LIST_DIR}/jni-headers.cmake)
heapbridge_find_jni_headers(jni_headers)
add_library(heapbridge_jni INTERFACE)
if(ANDROID)
  # The NDK has a jni.h of its own. The JDK and the jars are still this machine's.
  set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE BOTH)
  # A host may be built without these, and no exception leaves the library.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fexceptions> $<$<COMPILE_LANGUAGE:CXX>:-frtti>)
else()
  target_include_directories(heapbridge_jni SYSTEM INTERFACE ${jni_headers})
endif()
list(GET jni_headers 0 jdk_include)
cmake_path(GET jdk_include PARENT_PATH HEAPBRIDGE_JDK)
