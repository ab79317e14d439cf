# The Mono host, under a C# program on real Mono and HotSpot.
include(UseJava)
find_program(HEAPBRIDGE_MCS mcs REQUIRED)
find_library(HEAPBRIDGE_MONO_LIBRARY monosgen-2.0 REQUIRED)
find_path(HEAPBRIDGE_MONO_HEADERS mono/jit/jit.h PATH_SUFFIXES mono-2.0 REQUIRED)

set(CMAKE_JAVA_COMPILE_FLAGS --release 17 -Xlint:all -Werror)
file(GLOB fixtures CONFIGURE_DEPENDS java/fixtures/mono/*.java)
add_jar(mono_fixtures ${fixtures} INCLUDE_JARS android_stubs)

function(compile_csharp output folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cs)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "OPTIONS;DEPENDS")
  cmake_path(GET output PARENT_PATH output_folder)
  file(MAKE_DIRECTORY ${output_folder})
  add_custom_command(OUTPUT ${output} DEPENDS ${sources} ${arg_DEPENDS} VERBATIM
                     COMMAND ${HEAPBRIDGE_MCS} -unsafe -optimize -warnaserror -out:${output} ${arg_OPTIONS} ${sources})
endfunction()

# One program runs on an assembly of each layout.
set(here ${CMAKE_CURRENT_BINARY_DIR})
foreach(layout FIELDS BLOCK_10 BLOCK_11 UNKNOWN)
  compile_csharp(${here}/${layout}/Mono.Android.dll runtime OPTIONS -target:library -define:${layout})
  list(APPEND assemblies ${here}/${layout}/Mono.Android.dll)
endforeach()
compile_csharp(${here}/Tests.exe program OPTIONS -r:${here}/FIELDS/Mono.Android.dll DEPENDS ${assemblies})
add_custom_target(mono_program DEPENDS ${here}/Tests.exe)

foreach(jar heapbridge_jar android_stubs mono_fixtures)
  list(APPEND class_path $<TARGET_PROPERTY:${jar},JAR_FILE>)
endforeach()
list(JOIN class_path ":" class_path)

add_executable(mono_host main.cpp java.cpp)
target_include_directories(mono_host SYSTEM PRIVATE ${HEAPBRIDGE_MONO_HEADERS})
target_link_libraries(mono_host PRIVATE abi_driver art_rules heapbridge_android heapbridge_core
                      ${HEAPBRIDGE_MONO_LIBRARY})
target_compile_definitions(mono_host PRIVATE CLASS_PATH="${class_path}" PROGRAM="${here}/Tests.exe"
                           ANDROID_LIBRARY="$<TARGET_FILE:heapbridge_android>")
set_target_properties(mono_host PROPERTIES ENABLE_EXPORTS ON)
add_dependencies(mono_host mono_fixtures mono_program)

# add_mono_test(NAME SUITES ... [LAYOUT x] [ORDER x] [JDK n] [JVM_OPTION x] [ENVIRONMENT ...] [EXPECT regex])
function(add_mono_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LAYOUT;ORDER;JDK;JVM_OPTION;EXPECT" "SUITES;ENVIRONMENT")
  set(defaults LAYOUT BLOCK_10 ORDER usual JDK 17 JVM_OPTION -XX:+UseSerialGC EXPECT "Passed [0-9]+ tests" SUITES Quiet)
  while(defaults)
    list(POP_FRONT defaults option value)
    if(NOT DEFINED arg_${option})
      set(arg_${option} ${value})
    endif()
  endwhile()
  add_test(NAME mono.${name} COMMAND mono_host ${here}/${arg_LAYOUT}/Mono.Android.dll ${arg_ORDER}
                                     HEAPBRIDGE_JDK${arg_JDK} ${arg_JVM_OPTION} ${arg_SUITES})
  file(MAKE_DIRECTORY ${here}/${name})
  set_tests_properties(mono.${name} PROPERTIES LABELS "jvm;mono" ENVIRONMENT "${arg_ENVIRONMENT}"
                       WORKING_DIRECTORY ${here}/${name}
                       PASS_REGULAR_EXPRESSION "${arg_EXPECT}" FAIL_REGULAR_EXPRESSION "WARNING|FATAL ERROR")
endfunction()

set(all Quiet Oracle Thread Fault)
add_mono_test(tarjan.fields LAYOUT FIELDS SUITES ${all})
add_mono_test(tarjan.block10 JDK 25 JVM_OPTION -XX:+UseG1GC SUITES ${all})
add_mono_test(new.block11 LAYOUT BLOCK_11 SUITES ${all} ENVIRONMENT MONO_GC_PARAMS=bridge-implementation=new)
add_mono_test(old.fields LAYOUT FIELDS ORDER unregistered SUITES ${all}
              ENVIRONMENT MONO_GC_PARAMS=bridge-implementation=old)
add_mono_test(refused_collection JVM_OPTION -XX:+DisableExplicitGC SUITES RefusedCollection)

add_mono_test(spew.by_log_option SUITES Spew ENVIRONMENT HEAPBRIDGE_LOG=gc)
add_mono_test(spew.by_property LAYOUT FIELDS SUITES Spew ENVIRONMENT HEAPBRIDGE_GC=1)
add_mono_test(log.fields LAYOUT FIELDS SUITES ReferenceLog ENVIRONMENT HEAPBRIDGE_LOG=gref+,gc)
add_mono_test(log.block11 LAYOUT BLOCK_11 SUITES ReferenceLog ENVIRONMENT HEAPBRIDGE_LOG=gref+,gc)

add_mono_test(refuses.used_class ORDER after-use EXPECT "Stopped: SGen will not bridge Java.Interop.JavaException")
add_mono_test(refuses.unknown_layout LAYOUT UNKNOWN EXPECT "Stopped: Java.Interop.JavaObject has neither")
add_mono_test(refuses.missing_image ORDER without-images EXPECT "Stopped: none of the images has")
add_mono_test(refuses.missing_jvm ORDER without-android EXPECT "Stopped: call heapbridge_android_init first")
