include(UseJava)

find_jar(HEAPBRIDGE_ASM_JAR asm)
find_jar(HEAPBRIDGE_ASM_COMMONS_JAR asm-commons)
if(NOT HEAPBRIDGE_ASM_JAR OR NOT HEAPBRIDGE_ASM_COMMONS_JAR)
  message(FATAL_ERROR "ASM 9 was not found. Install libasm-java, or set HEAPBRIDGE_ASM_JAR and "
                      "HEAPBRIDGE_ASM_COMMONS_JAR.")
endif()
set(asm_jars ${HEAPBRIDGE_ASM_JAR} ${HEAPBRIDGE_ASM_COMMONS_JAR})

# Inline string concatenation: the first invokedynamic one costs a starting JVM tens of milliseconds.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.java)
set(CMAKE_JAVA_COMPILE_FLAGS --release 17 -Xlint:all -Werror -XDstringConcat=inline)
add_jar(heapbridge_classes ${sources} INCLUDE_JARS ${asm_jars})
get_target_property(classes_jar heapbridge_classes JAR_FILE)

add_subdirectory(android)
get_target_property(android_jar heapbridge_android_jar JAR_FILE)

set(jar ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/heapbridge.jar)
list(JOIN asm_jars ":" asm_class_path)
add_custom_command(
  OUTPUT ${jar}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}
  COMMAND ${Java_JAVA_EXECUTABLE} -cp ${asm_class_path} tools/Shade.java ${jar} LICENSE-ASM.txt
          ${classes_jar} ${android_jar} ${asm_jars}
  DEPENDS heapbridge_classes ${classes_jar} heapbridge_android_jar ${android_jar} ${asm_jars}
          tools/Shade.java LICENSE-ASM.txt
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Shading ASM into heapbridge.jar"
  VERBATIM)

# With the properties that add_jar() sets, so that INCLUDE_JARS and install_jar() accept the target.
add_custom_target(heapbridge_jar ALL DEPENDS ${jar})
set_target_properties(heapbridge_jar PROPERTIES JAR_FILE ${jar} INSTALL_FILES ${jar})
