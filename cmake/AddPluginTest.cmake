# sconce_add_plugin_test(<target> PLUGIN <plugin's target> SOURCES <file>...
#                        [LIBRARIES <library>...])
#
# Builds a program with the harness of <sconce/testing/harness.h>, and makes it a test. It runs in
# the current source folder, and its argument is the folder of the built plugin.
function(sconce_add_plugin_test target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PLUGIN" "SOURCES;LIBRARIES")
    if(NOT arg_PLUGIN OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: sconce_add_plugin_test(<target> PLUGIN <target> "
                            "SOURCES <file>... [LIBRARIES <library>...])")
    endif()

    add_executable(${target} ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE Sconce::testing ${arg_LIBRARIES})
    add_dependencies(${target} ${arg_PLUGIN})
    add_test(NAME ${target} COMMAND ${target} $<TARGET_FILE_DIR:${arg_PLUGIN}>
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()
