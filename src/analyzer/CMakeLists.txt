# The analyzer shares no code with the bridge, and needs no JDK. Its libraries are all headers but for zlib, so
# a cross build can take them from the build machine: set HEAPBRIDGE_ANALYZER_HEADERS to a folder that holds them.
find_package(ZLIB REQUIRED)
add_library(heapbridge_analyzer_libraries INTERFACE)
foreach(header boost/unordered/unordered_flat_map.hpp CLI/CLI.hpp fmt/format.h nlohmann/json.hpp xxhash.h)
  string(REGEX MATCH "^[A-Za-z]+" library ${header})
  find_path(HEAPBRIDGE_${library}_INCLUDE ${header} HINTS ${HEAPBRIDGE_ANALYZER_HEADERS} REQUIRED
            CMAKE_FIND_ROOT_PATH_BOTH)
  target_include_directories(heapbridge_analyzer_libraries SYSTEM INTERFACE ${HEAPBRIDGE_${library}_INCLUDE})
endforeach()
target_compile_definitions(heapbridge_analyzer_libraries INTERFACE XXH_INLINE_ALL
                           _FILE_OFFSET_BITS=64 $<$<BOOL:${WIN32}>:NOMINMAX>)
target_link_libraries(heapbridge_analyzer_libraries INTERFACE ZLIB::ZLIB)

file(GLOB_RECURSE analyzer_sources CONFIGURE_DEPENDS *.cpp)
add_library(heapbridge_analyzer STATIC ${analyzer_sources})
target_include_directories(heapbridge_analyzer PUBLIC ..)
target_link_libraries(heapbridge_analyzer PUBLIC heapbridge_analyzer_libraries)

# Only reading a log is worth optimising hard. The rest runs once, and takes minutes longer to compile at -O3.
file(GLOB cold_sources findings/*.cpp views/*.cpp)
list(FILTER cold_sources EXCLUDE REGEX "lives.cpp$")
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)

# The report's style sheet, as a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS views/report.css)
file(READ views/report.css style)
file(CONFIGURE OUTPUT report.css.inc CONTENT "R\"css(@style@)css\"\n" @ONLY)
target_include_directories(heapbridge_analyzer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
