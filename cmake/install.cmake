# Installs the libraries, their headers and the jar, with packages for find_package(heapbridge) and pkg-config.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# A project that takes in these sources gets the same names as one that finds the package.
set(libraries heapbridge heapbridge_android heapbridge_android_static)
foreach(library ${libraries})
  add_library(heapbridge::${library} ALIAS ${library})
endforeach()
set(heapbridge_JAR ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/heapbridge.jar CACHE INTERNAL "")

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/heapbridge)
install(TARGETS ${libraries} EXPORT heapbridge-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/heapbridge TYPE INCLUDE)
# The library looks for the jar beside itself.
install(FILES ${heapbridge_JAR} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/heapbridge-android.jar TYPE LIB)
install(FILES LICENSE java/LICENSE-ASM.txt DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(EXPORT heapbridge-targets NAMESPACE heapbridge:: DESTINATION ${package_dir})

configure_package_config_file(cmake/heapbridge-config.cmake.in heapbridge-config.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(heapbridge-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/heapbridge-config.cmake ${PROJECT_BINARY_DIR}/heapbridge-config-version.cmake
              cmake/jni-headers.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH headers_from_libdir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(library heapbridge heapbridge_android)
  configure_file(cmake/heapbridge.pc.in ${library}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()
