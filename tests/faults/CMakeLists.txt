# The shipped library's objects, and beside them ours, which make its allocations and its Java calls fail.
heapbridge_add_runtime_library(heapbridge_faults allocations.cpp injector.cpp java_calls.cpp)
target_include_directories(heapbridge_faults INTERFACE . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(heapbridge_faults INTERFACE heapbridge_jni)

add_library(future_collector MODULE future_collector.cpp)
target_link_libraries(future_collector PRIVATE heapbridge_core)
