find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)
include(scripted_app.cmake)

add_executable(analyzer_tests analysis.cpp input_test.cpp properties_test.cpp scenarios_test.cpp)
target_compile_options(analyzer_tests PRIVATE -O0)
target_link_libraries(analyzer_tests PRIVATE heapbridge_analyzer scripted_app GTest::gtest_main rapidcheck)
gtest_discover_tests(analyzer_tests TEST_PREFIX analyzer. PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=500")

add_executable(example_log example_log.cpp)
target_link_libraries(example_log PRIVATE scripted_app)
