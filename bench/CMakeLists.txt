include(UseJava)
set(CMAKE_JAVA_COMPILE_FLAGS --release 17 -Xlint:all -Werror)
add_jar(round_bench_peers round/java/bench/BaselinePeer.java round/java/bench/BridgePeer.java
        INCLUDE_JARS heapbridge_jar)
get_target_property(peers_jar round_bench_peers JAR_FILE)

add_executable(round_bench round/baseline.cpp round/contender.cpp round/fixture.cpp round/main.cpp round/shapes.cpp)
target_link_libraries(round_bench PRIVATE heapbridge fmt::fmt-header-only)
target_compile_definitions(round_bench PRIVATE HEAPBRIDGE_BENCH_JAR="${peers_jar}")
add_dependencies(round_bench round_bench_peers)
