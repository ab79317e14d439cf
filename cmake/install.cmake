# Installs the library, its header and its jar, and a package for find_package(heapbridge).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(heapbridge::heapbridge ALIAS heapbridge)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/heapbridge)
install(TARGETS heapbridge EXPORT heapbridge-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/heapbridge TYPE INCLUDE)
# The library looks for the jar beside itself.
install(FILES ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/heapbridge.jar TYPE LIB)
install(FILES LICENSE TYPE DOC)
install(EXPORT heapbridge-targets NAMESPACE heapbridge:: DESTINATION ${package_dir})

configure_package_config_file(cmake/heapbridge-config.cmake.in heapbridge-config.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(heapbridge-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/heapbridge-config.cmake ${PROJECT_BINARY_DIR}/heapbridge-config-version.cmake
              cmake/jni-headers.cmake
        DESTINATION ${package_dir})
