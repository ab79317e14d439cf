# libheapbridge_android, shared and static. It takes only the parts of the core that ART can support.
set(src ${PROJECT_SOURCE_DIR}/src)
file(GLOB sources CONFIGURE_DEPENDS *.cpp ${src}/hosts/mono/*.cpp ${src}/round/control_blocks/*.cpp)
add_library(heapbridge_android_objects OBJECT ${sources} ${src}/api/errors.cpp)
target_link_libraries(heapbridge_android_objects PUBLIC heapbridge_portable)
target_sources(heapbridge_android_objects INTERFACE $<TARGET_OBJECTS:heapbridge_portable>)

heapbridge_add_shared_library(heapbridge_android ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_libraries(heapbridge_android PRIVATE heapbridge_android_objects)

add_library(heapbridge_android_static STATIC $<TARGET_OBJECTS:heapbridge_android_objects>
            $<TARGET_OBJECTS:heapbridge_portable>)
target_link_libraries(heapbridge_android_static INTERFACE Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(heapbridge_android_static PROPERTIES OUTPUT_NAME heapbridge_android
                      ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})

if(ANDROID)
  find_library(HEAPBRIDGE_LIBLOG log REQUIRED)
  target_link_libraries(heapbridge_android PRIVATE ${HEAPBRIDGE_LIBLOG})
  target_link_libraries(heapbridge_android_static INTERFACE ${HEAPBRIDGE_LIBLOG})
endif()

foreach(library heapbridge_android heapbridge_android_static)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} INTERFACE $<BUILD_INTERFACE:heapbridge_jni>)
endforeach()
