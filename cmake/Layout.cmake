# The build tree has an install's layout, so programs run in place from any working directory:
# bin/, lib/libsconce.so and lib/sconce/plugins/<name>/. A generator expression keeps a generator
# of several configurations from adding a folder for each.

include(${CMAKE_CURRENT_LIST_DIR}/AddFolders.cmake)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

# These are in the cache for the plugins of a project that has Sconce as a subdirectory.
set(SCONCE_PLUGIN_FOLDER ${PROJECT_BINARY_DIR}/lib/sconce/plugins CACHE INTERNAL
    "Where plugins are built")
set(SCONCE_SHADER_INCLUDES ${PROJECT_SOURCE_DIR}/sdk/shaders CACHE INTERNAL
    "The folder that holds the SDK's sconce/*.glsl")
if(SCONCE_INSTALL)
    include(GNUInstallDirs)
    set(SCONCE_PLUGIN_DESTINATION ${CMAKE_INSTALL_LIBDIR}/sconce/plugins CACHE INTERNAL
        "Where plugins are installed")
else()
    unset(SCONCE_PLUGIN_DESTINATION CACHE)
endif()

# Installs a program, which finds libsconce wherever the prefix is moved. Further arguments are
# those of install(TARGETS).
function(sconce_install_program target)
    if(SCONCE_INSTALL)
        file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
        set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/${libraries}")
        install(TARGETS ${target} ${ARGN})
    endif()
endfunction()
