add_subdirectory(faults)
add_subdirectory(native)
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/embedder embedder)
