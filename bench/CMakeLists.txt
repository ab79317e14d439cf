include(UseJava)
set(CMAKE_JAVA_COMPILE_FLAGS --release 17 -Xlint:all -Werror)
add_jar(round_bench_peers round/java/bench/BaselinePeer.java round/java/bench/BridgePeer.java
        INCLUDE_JARS heapbridge_jar android_stubs)
get_target_property(peers_jar round_bench_peers JAR_FILE)

add_library(round_fixture STATIC round/fixture.cpp round/posted_round.cpp round/shapes.cpp)
target_link_libraries(round_fixture PUBLIC abi_driver fmt::fmt-header-only)
target_compile_definitions(round_fixture INTERFACE HEAPBRIDGE_BENCH_JAR="${peers_jar}")
add_dependencies(round_fixture round_bench_peers)

add_executable(round_bench round/contender.cpp round/main.cpp)
target_link_libraries(round_bench PRIVATE heapbridge round_fixture)

add_executable(android_bench round/android_main.cpp)
target_link_libraries(android_bench PRIVATE round_fixture)
target_compile_definitions(android_bench PRIVATE BASELINE_LIBRARY="$<TARGET_FILE:baseline_bridge>"
                           HEAPBRIDGE_ANDROID_LIBRARY="$<TARGET_FILE:heapbridge_android>")
add_dependencies(android_bench baseline_bridge heapbridge_android)

add_executable(log_bench log/main.cpp)
target_link_libraries(log_bench PRIVATE heapbridge_core)

add_library(calls_baseline MODULE calls/baseline.cpp)
target_link_libraries(calls_baseline PRIVATE heapbridge_jni)
