# sconce_add_shaders(<target> [INCLUDE_DIRS <folder>...] FILES <file>...)
#
# Embeds files in a target, which gets them as `sconce_embedded_builtins` from "builtins.h":
#
#   Name.glsl         compiled    kind "shader",   name "Name"
#   passes/Name.glsl  compiled    kind "pass",     name "Name"
#   Name.material     as it is    kind "material", name "Name"
#   sconce/name.glsl  as it is    kind "include",  name "sconce/name.glsl"
#
# "sconce/..." is looked for in the SDK, the current folder's shaders/ and INCLUDE_DIRS, and the
# last that has it wins. Call this once for a target, in the folder that makes the target.
function(sconce_add_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "INCLUDE_DIRS;FILES")
    if(NOT arg_FILES OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR
            "usage: sconce_add_shaders(<target> [INCLUDE_DIRS <folder>...] FILES <file>...)")
    endif()

    if(NOT CMAKE_C_COMPILER_LOADED)
        message(FATAL_ERROR "Shaders are embedded as C. Add C to the LANGUAGES of project().")
    endif()

    set(include_flags)
    foreach(folder IN LISTS SCONCE_SHADER_INCLUDES ITEMS shaders ${arg_INCLUDE_DIRS})
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        list(APPEND include_flags -I ${folder})
    endforeach()

    set(files)
    foreach(file IN LISTS arg_FILES)
        cmake_path(ABSOLUTE_PATH file NORMALIZE)
        list(APPEND files ${file})
    endforeach()

    set(generated ${CMAKE_CURRENT_BINARY_DIR}/${target}_builtins)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/builtins.h ${generated}/builtins.h COPYONLY)
    add_custom_command(
        OUTPUT ${generated}/builtins.c
        COMMAND Sconce::embed ${generated}/builtins.c ${generated}/builtins.d ${include_flags}
                ${files}
        DEPENDS Sconce::embed ${files}
        DEPFILE ${generated}/builtins.d
        COMMENT "Preparing the shaders of ${target}"
        VERBATIM)
    target_sources(${target} PRIVATE ${generated}/builtins.c)
    target_include_directories(${target} PRIVATE ${generated})
endfunction()
