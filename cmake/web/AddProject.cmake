include(ExternalProject)

# sconce_add_web_project(<target> <source folder> <its target to build> <CMake argument>...)
#
# Makes a project that is built with Emscripten, into web/ in the current build folder, a part of
# this native build.
function(sconce_add_web_project target source goal)
    find_program(SCONCE_EMCMAKE emcmake REQUIRED)
    ExternalProject_Add(${target}
        SOURCE_DIR ${source}
        BINARY_DIR ${CMAKE_CURRENT_BINARY_DIR}/web
        CONFIGURE_COMMAND ${SCONCE_EMCMAKE} ${CMAKE_COMMAND} -S ${source} -G ${CMAKE_GENERATOR}
                          -DCMAKE_BUILD_TYPE=MinSizeRel ${ARGN}
        CONFIGURE_HANDLED_BY_BUILD ON
        LOG_CONFIGURE ON
        LOG_OUTPUT_ON_FAILURE ON
        BUILD_COMMAND ${CMAKE_COMMAND} --build . --target ${goal}
        BUILD_ALWAYS ON
        INSTALL_COMMAND "")
endfunction()
