# The classes that Android loads, which use only API 21. They go into heapbridge.jar, and also into a jar of
# their own, since the rest of heapbridge.jar needs a desktop JVM.
set(CMAKE_JAVA_COMPILE_FLAGS --release 8 -Xlint:all,-options -Werror)
add_jar(android_stubs ../android-stubs/mono/android/GCUserPeer.java ../android-stubs/mono/android/IGCUserPeer.java)
add_jar(native_aot_stubs ../android-stubs/net/dot/jni/GCUserPeerable.java)
add_jar(heapbridge_android_jar heapbridge/android/Edges.java heapbridge/android/Leftovers.java
        INCLUDE_JARS android_stubs native_aot_stubs OUTPUT_NAME heapbridge-android
        OUTPUT_DIR ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
