add_library(art_rules STATIC functions.cpp state.cpp vm.cpp)
target_include_directories(art_rules PUBLIC ..)
target_link_libraries(art_rules PUBLIC heapbridge_jni Threads::Threads)
