# The counter and log exports and their settings, through the shared library. These need no JVM.
find_package(GTest REQUIRED)

add_executable(monodroid_tests exports_test.cpp loaded_library.cpp settings_test.cpp)
target_include_directories(monodroid_tests PRIVATE ${heapbridge_SOURCE_DIR}/include)
target_link_libraries(monodroid_tests PRIVATE heapbridge_jni GTest::gtest_main ${CMAKE_DL_LIBS})
target_compile_definitions(monodroid_tests PRIVATE ANDROID_LIBRARY="$<TARGET_FILE:heapbridge_android>")
set_target_properties(monodroid_tests PROPERTIES ENABLE_EXPORTS ON)
add_dependencies(monodroid_tests heapbridge_android)
add_test(NAME monodroid COMMAND monodroid_tests --gtest_brief=1)
