find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(unit)
add_subdirectory(protocol)
add_subdirectory(jvm)
