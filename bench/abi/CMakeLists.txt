# The runtime's side of .NET for Android's ABI, and that project's algorithm, for tests and benchmarks alike.
add_library(abi_driver STATIC baseline.cpp bridge_library.cpp java_vm.cpp round_arguments.cpp)
target_include_directories(abi_driver PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(abi_driver PUBLIC heapbridge_jni Threads::Threads ${CMAKE_DL_LIBS})

add_library(baseline_bridge MODULE baseline_exports.cpp)
target_link_libraries(baseline_bridge PRIVATE abi_driver)

# The jars of an app, less its own.
get_target_property(bridge_jar heapbridge_jar JAR_FILE)
get_target_property(stubs_jar android_stubs JAR_FILE)
target_compile_definitions(abi_driver INTERFACE HEAPBRIDGE_JAR="${bridge_jar}" ANDROID_STUBS_JAR="${stubs_jar}")
add_dependencies(abi_driver heapbridge_jar android_stubs)
