# Sets `result` to the folders that <jni.h> needs, from the JDK that find_package(Java) found. FindJNI would
# also ask for libjvm and AWT: heapbridge loads the first at run time, and a headless JDK lacks the second.
function(heapbridge_find_jni_headers result)
  get_filename_component(javac "${Java_JAVAC_EXECUTABLE}" REALPATH)
  get_filename_component(headers "${javac}/../../include" ABSOLUTE)
  set(${result} "${headers}" "${headers}/linux" PARENT_SCOPE)
endfunction()
