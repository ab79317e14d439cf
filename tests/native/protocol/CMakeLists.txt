add_library(simulated_heaps STATIC simulated_host.cpp simulated_java.cpp)
target_link_libraries(simulated_heaps PUBLIC heapbridge_core)

add_library(model OBJECT scenario.cpp search.cpp world.cpp world_state.cpp model_test.cpp)
target_link_libraries(model PUBLIC simulated_heaps GTest::gtest_main)

add_executable(model_test)
target_link_libraries(model_test PRIVATE model)
gtest_discover_tests(model_test NO_PRETTY_VALUES PROPERTIES LABELS model)

add_executable(threads_test late_rescue_test.cpp threads_test.cpp)
target_link_libraries(threads_test PRIVATE simulated_heaps GTest::gtest_main)
gtest_discover_tests(threads_test)

if(NOT HEAPBRIDGE_SANITIZERS)
  include(mutants.cmake)
endif()
