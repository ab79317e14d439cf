# libheapbridge_android through the ABI of CoreCLR and NativeAOT, on HotSpot behind ART's rules.
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(UseJava)
add_subdirectory(art)

set(CMAKE_JAVA_COMPILE_FLAGS --release 17 -Xlint:all -Werror)
add_jar(android_fixtures java/fixtures/Node.java INCLUDE_JARS android_stubs native_aot_stubs)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(android_tests ${sources})
target_link_libraries(android_tests PRIVATE abi_driver art_rules heapbridge_android_static GTest::gtest rapidcheck)
target_compile_definitions(android_tests PRIVATE BASELINE_LIBRARY="$<TARGET_FILE:baseline_bridge>")
add_dependencies(android_tests android_fixtures baseline_bridge heapbridge_android)

foreach(jar android_fixtures android_stubs native_aot_stubs heapbridge_jar heapbridge_android_jar)
  get_target_property(${jar} ${jar} JAR_FILE)
endforeach()
set(app -Djava.class.path=${android_fixtures}:${android_stubs})
set(core_clr_app ${app}:${heapbridge_jar})
set(native_aot_app ${app}:${native_aot_stubs}:${heapbridge_android_jar})
# There the helper cannot see the app's interfaces, so every edge is added by JNI.
set(boot_app ${app}:${native_aot_stubs} -Xbootclasspath/a:${heapbridge_jar})
set(shared $<TARGET_FILE:heapbridge_android>)

# The rest of the arguments are the JVM's.
function(add_android_test name filter jdk library)
  add_test(NAME android.${name}
           COMMAND android_tests --gtest_brief=1 --gtest_filter=${filter} HEAPBRIDGE_JDK${jdk} ${library} ${ARGN})
  set_tests_properties(android.${name} PROPERTIES LABELS jvm FAIL_REGULAR_EXPRESSION "WARNING|Warning|FATAL ERROR")
endfunction()

set(most -Start.*:With*:Violation.*)
add_android_test(core_clr.jdk17.G1 ${most} 17 ${shared} ${core_clr_app} -XX:+UseG1GC)
add_android_test(native_aot.jdk25.Serial ${most} 25 static ${native_aot_app} -XX:+UseSerialGC)
add_android_test(boot_class_path.jdk17.Serial ${most} 17 ${shared} ${boot_app} -XX:+UseSerialGC)
# It collects while the program runs, as ART does.
add_android_test(native_aot.jdk25.Z Oracle.*:UpstreamFault.* 25 ${shared} ${native_aot_app} -XX:+UseZGC)

add_android_test(spew.by_log WithSpew.* 17 ${shared} ${core_clr_app})
add_android_test(spew.by_property WithSpew.* 17 ${shared} ${boot_app})
set_tests_properties(android.spew.by_log PROPERTIES ENVIRONMENT HEAPBRIDGE_LOG=gc)
set_tests_properties(android.spew.by_property PROPERTIES ENVIRONMENT HEAPBRIDGE_GC=1)
add_android_test(log WithLog.* 17 none ${core_clr_app})

add_android_test(start.misuse Start.RefusesMisuse* 17 none ${core_clr_app})
add_android_test(start.missing_jar Start.NamesAMissingClass 17 none ${app})
add_android_test(start.next_round Start.TakesTheNextRound* 17 none ${core_clr_app})
add_android_test(start.no_explicit_gc Start.GoesOn* 17 none ${core_clr_app} -XX:+UseSerialGC -Xmn32m
                 -XX:+DisableExplicitGC)
add_android_test(start.no_memory Start.NoFailedAllocation* 17 none ${core_clr_app})

add_test(NAME android.java_api_level
         COMMAND ${CMAKE_COMMAND} -DJAVAP=${HEAPBRIDGE_JDK}/bin/javap -DJAR=${heapbridge_android_jar}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/java-api-level.cmake)

function(add_violation name complaint)
  add_android_test(rules.${name} Violation.${name} 17 none ${app})
  set_tests_properties(android.rules.${name} PROPERTIES FAIL_REGULAR_EXPRESSION ""
                       PASS_REGULAR_EXPRESSION "JNI DETECTED ERROR IN APPLICATION: .*${complaint}")
endfunction()
add_violation(Locals "local reference table overflow")
add_violation(Globals "global reference table overflow")
add_violation(WeakGlobals "weak reference table overflow")
add_violation(Deleted "deleted or invalid reference")
add_violation(Kind "wrong kind")
add_violation(Pending "exception pending")
add_violation(Unchecked "without checking")
add_violation(Thread "another thread's JNIEnv")
add_violation(DefineClass "that ART lacks")
