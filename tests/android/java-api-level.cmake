# Fails if the classes in JAR use a part of the platform that is not listed here. List only what Android API 21 has.
cmake_minimum_required(VERSION 3.22)
set(known
  "java/lang/Integer.intValue:()I"
  "java/lang/Integer.valueOf:(I)Ljava/lang/Integer,"
  "java/lang/Object.\"<init>\":()V"
  "java/lang/System.identityHashCode:(Ljava/lang/Object,)I"
  "java/lang/ref/WeakReference.\"<init>\":(Ljava/lang/Object,)V"
  "java/util/ArrayList.\"<init>\":()V"
  "java/util/HashSet.\"<init>\":()V"
  "java/util/IdentityHashMap.\"<init>\":()V"
  "java/util/Map.get:(Ljava/lang/Object,)Ljava/lang/Object,"
  "java/util/Map.put:(Ljava/lang/Object,Ljava/lang/Object,)Ljava/lang/Object,"
  "java/util/Map.remove:(Ljava/lang/Object,)Ljava/lang/Object,"
  "java/util/Set.add:(Ljava/lang/Object,)Z"
  "java/util/Set.clear:()V"
  "java/util/Set.toArray:()<Ljava/lang/Object,")

execute_process(COMMAND ${CMAKE_COMMAND} -E tar tf ${JAR} OUTPUT_VARIABLE entries COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+\\.class" classes "${entries}")
list(TRANSFORM classes REPLACE "\\.class$" "")
execute_process(COMMAND ${JAVAP} -v -p -cp ${JAR} ${classes} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)

# Semicolons and brackets mean something in a CMake list.
string(REPLACE ";" "," listing "${listing}")
string(REPLACE "[" "<" listing "${listing}")
string(REGEX MATCHALL "ref +#[^\n]*// +java[^\n]*" used "${listing}")
list(TRANSFORM used REPLACE "^[^/]*// +" "")
if(NOT used)
  message(FATAL_ERROR "javap listed no references in ${JAR}")
endif()
list(REMOVE_ITEM used ${known})
if(used)
  list(JOIN used "\n" used)
  message(FATAL_ERROR "Check that API 21 has these, and then list them:\n${used}")
endif()
