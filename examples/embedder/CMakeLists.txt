# Part of heapbridge's own build. In yours, use find_package(heapbridge) and link heapbridge::heapbridge.
include(UseJava)
set(CMAKE_JAVA_COMPILE_FLAGS --release 17 -Xlint:all -Werror)
add_jar(embedder_classes Listener.java INCLUDE_JARS heapbridge_jar)
get_target_property(classes embedder_classes JAR_FILE)

add_executable(embedder main.c toy_heap.c)
target_link_libraries(embedder PRIVATE heapbridge)
add_dependencies(embedder embedder_classes)

add_test(NAME embedder_example COMMAND embedder ${classes})
set_tests_properties(embedder_example PROPERTIES LABELS jvm FAIL_REGULAR_EXPRESSION "WARNING|Warning")
