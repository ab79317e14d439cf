# The tests and the benchmark both write their logs with this.
include_guard(GLOBAL)
add_library(scripted_app STATIC ${CMAKE_CURRENT_LIST_DIR}/scripted_app.cpp)
target_include_directories(scripted_app PUBLIC ${CMAKE_CURRENT_LIST_DIR})
# GCC 12 sees overlapping copies in "literal" + std::string, which has none (its bug 105651).
target_compile_options(scripted_app PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
