include(UseJava)
set(CMAKE_JAVA_COMPILE_FLAGS --release 17 -Xlint:all -Werror)
add_jar(jvm_test_fixtures java/fixtures/Heap.java java/fixtures/Node.java
        ${PROJECT_SOURCE_DIR}/tests/dotnet/java/fixtures/JniReferences.java INCLUDE_JARS heapbridge_jar)
get_target_property(fixtures jvm_test_fixtures JAR_FILE)

# What -Xcheck:jni begins its messages with.
set(complaint "WARNING|Warning|FATAL ERROR")

add_executable(jvm_tests main.cpp java.cpp shape.cpp world.cpp argument_test.cpp fault_test.cpp log_test.cpp
                         peer_test.cpp round_test.cpp)
target_link_libraries(jvm_tests PRIVATE heapbridge_faults GTest::gtest rapidcheck Threads::Threads)
target_compile_definitions(jvm_tests PRIVATE FIXTURES_JAR="${fixtures}" JNI_COMPLAINT="${complaint}")
add_dependencies(jvm_tests jvm_test_fixtures)

function(add_jvm_tests jdk collector)
  set(name c_api.jdk${jdk}.${collector})
  add_test(NAME ${name} COMMAND jvm_tests --gtest_brief=1 --gtest_filter=-Interpreted.*
                                HEAPBRIDGE_JDK${jdk} -XX:+Use${collector}GC)
  set_tests_properties(${name} PROPERTIES LABELS jvm FAIL_REGULAR_EXPRESSION "${complaint}")
endfunction()

add_jvm_tests(17 G1)
add_jvm_tests(17 Serial)
add_jvm_tests(25 G1)
add_jvm_tests(25 Parallel)
add_jvm_tests(25 Z)

foreach(jdk 17 25)
  add_test(NAME c_api.jdk${jdk}.interpreted COMMAND jvm_tests --gtest_filter=Interpreted.* HEAPBRIDGE_JDK${jdk} -Xint)
  set_tests_properties(c_api.jdk${jdk}.interpreted PROPERTIES LABELS jvm)
endforeach()
