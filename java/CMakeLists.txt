include(UseJava)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.java)
set(CMAKE_JAVA_COMPILE_FLAGS --release 17 -Xlint:all -Werror)
add_jar(heapbridge_jar ${sources} OUTPUT_NAME heapbridge OUTPUT_DIR ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
