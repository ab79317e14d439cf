# A project of its own, which tests/packaging/run builds against the installed package and against the sources.
cmake_minimum_required(VERSION 3.22)
project(c_consumer LANGUAGES C)

if(HEAPBRIDGE_URL)
  include(FetchContent)
  FetchContent_Declare(heapbridge GIT_REPOSITORY ${HEAPBRIDGE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(heapbridge)
else()
  find_package(heapbridge REQUIRED)
endif()

add_executable(c_consumer main.c)
set_target_properties(c_consumer PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(c_consumer PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(c_consumer PRIVATE heapbridge::heapbridge)
add_custom_command(TARGET c_consumer POST_BUILD COMMAND ${Java_JAR_EXECUTABLE} --list --file ${heapbridge_JAR} VERBATIM)
