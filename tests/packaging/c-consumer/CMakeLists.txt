# A project of its own, which tests/packaging/run builds against the installed package.
cmake_minimum_required(VERSION 3.22)
project(c_consumer LANGUAGES C)

find_package(heapbridge REQUIRED)

add_executable(c_consumer main.c)
set_target_properties(c_consumer PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(c_consumer PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(c_consumer PRIVATE heapbridge::heapbridge)
