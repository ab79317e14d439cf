# The parts of the core that ART can support, which the Android library shares.
file(GLOB portable_sources CONFIGURE_DEPENDS graph/graph.cpp jvm/classes.cpp jvm/explicit_collector.cpp
     jvm/references.cpp jvm/signals.cpp jvm/threads.cpp refs/*.cpp round/exact_round.cpp round/statistics.cpp
     support/*.cpp)
add_library(heapbridge_portable OBJECT ${portable_sources})
target_include_directories(heapbridge_portable PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(heapbridge_portable PUBLIC heapbridge_jni fmt::fmt-header-only Threads::Threads ${CMAKE_DL_LIBS})

# Everything but the exports, so that tests and benchmarks can link the internals.
file(GLOB core_sources CONFIGURE_DEPENDS graph/*.cpp jvm/*.cpp round/*.cpp)
list(REMOVE_ITEM core_sources ${portable_sources})
add_library(heapbridge_core STATIC ${core_sources})
target_link_libraries(heapbridge_core PUBLIC heapbridge_portable)

file(GLOB_RECURSE export_sources CONFIGURE_DEPENDS api/*.cpp hosts/coreclr/*.cpp)
add_library(heapbridge_exports OBJECT ${export_sources})
target_link_libraries(heapbridge_exports PUBLIC heapbridge_core)

# A library that loads into other people's processes: it needs only libc and exports only its API.
function(heapbridge_add_shared_library name script)
  add_library(${name} SHARED ${ARGN})
  target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc LINKER:--version-script=${script}
                      LINKER:-z,nodelete LINKER:--gc-sections)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${script})
  add_dependencies(${name} heapbridge_jar)
endfunction()

function(heapbridge_add_runtime_library name)
  heapbridge_add_shared_library(${name} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map ${ARGN})
  target_link_libraries(${name} PRIVATE heapbridge_exports)
endfunction()

heapbridge_add_runtime_library(heapbridge)
target_include_directories(heapbridge INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(heapbridge INTERFACE $<BUILD_INTERFACE:heapbridge_jni>)

add_subdirectory(hosts/android)
