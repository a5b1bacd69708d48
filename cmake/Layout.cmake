# The build tree has an install's layout, so programs run in place from any working directory:
# bin/, lib/libsconce.so and lib/sconce/plugins/<name>/.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(SCONCE_PLUGIN_FOLDER ${PROJECT_BINARY_DIR}/lib/sconce/plugins)

# Adds each folder below `parent` that has a CMakeLists.txt, so a plugin comes and goes with its
# folder.
function(sconce_add_folders parent)
    file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()
