# What HeapBridge.targets needs besides the library, to make a .NET runtime load it.
set(folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/dotnet)

add_library(heapbridge_stand_in MODULE stand_in.c)
target_link_libraries(heapbridge_stand_in PRIVATE heapbridge)
target_link_options(heapbridge_stand_in PRIVATE LINKER:--no-as-needed)
set_target_properties(heapbridge_stand_in PROPERTIES OUTPUT_NAME clrgcexp LIBRARY_OUTPUT_DIRECTORY ${folder}
                      BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)

add_library(heapbridge_aot STATIC native_aot.c)
set_target_properties(heapbridge_aot PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${folder})

add_custom_target(heapbridge_dotnet)
add_dependencies(heapbridge_dotnet heapbridge_stand_in heapbridge_aot)
