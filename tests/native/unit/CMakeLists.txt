add_executable(unit_tests counters_test.cpp log_file_test.cpp log_test.cpp pacing_test.cpp reducer_test.cpp slot_table_test.cpp)
target_link_libraries(unit_tests PRIVATE heapbridge_core GTest::gtest_main rapidcheck)
gtest_discover_tests(unit_tests PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=2000")

add_executable(reference_disposer_test reference_disposer_test.cpp)
target_link_libraries(reference_disposer_test PRIVATE heapbridge_android_objects GTest::gtest_main)
gtest_discover_tests(reference_disposer_test)
