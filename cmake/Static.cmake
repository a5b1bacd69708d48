# Plugins that are linked into a program instead of being loaded. See docs/shipping.md.

# Sorts what `target` links into the static libraries of this build, whose objects go where it
# goes, and the system's library files and flags.
function(_sconce_sort_libraries target helpers_out system_out)
    set(property LINK_LIBRARIES)
    get_target_property(imported ${target} IMPORTED)
    get_target_property(type ${target} TYPE)
    if(imported OR type STREQUAL INTERFACE_LIBRARY)
        set(property INTERFACE_LINK_LIBRARIES)
    endif()
    get_property(items TARGET ${target} PROPERTY ${property})
    list(TRANSFORM items REPLACE "^\\$<(LINK_ONLY|BUILD_INTERFACE):(.*)>$" "\\2")
    list(FILTER items EXCLUDE REGEX "^(Sconce::|::@|\\$<INSTALL_INTERFACE:)")

    set(helpers)
    set(system)
    foreach(item IN LISTS items)
        if(NOT TARGET ${item})
            list(APPEND system ${item})
            continue()
        endif()

        get_target_property(imported ${item} IMPORTED)
        get_target_property(type ${item} TYPE)
        if(imported AND NOT type STREQUAL INTERFACE_LIBRARY)
            get_target_property(file ${item} LOCATION)
            list(APPEND system ${file})
        elseif(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
            list(APPEND helpers ${item})
        elseif(type STREQUAL SHARED_LIBRARY)
            list(APPEND system ${item})
        endif()
        _sconce_sort_libraries(${item} more_helpers more_system)
        list(APPEND helpers ${more_helpers})
        list(APPEND system ${more_system})
    endforeach()
    list(REMOVE_DUPLICATES helpers)
    set(${helpers_out} ${helpers} PARENT_SCOPE)
    set(${system_out} ${system} PARENT_SCOPE)
endfunction()

# Runs in the plugin's own folder, since no other sees the packages that it has found.
function(_sconce_note_libraries plugin)
    _sconce_sort_libraries(${plugin} helpers system)
    set_target_properties(${plugin} PROPERTIES
        SCONCE_HELPERS "${helpers}" SCONCE_SYSTEM_LIBRARIES "${system}")
endfunction()

function(_sconce_note_plugin plugin name manifest)
    set_target_properties(${plugin} PROPERTIES SCONCE_NAME ${name} SCONCE_MANIFEST ${manifest})
    set_property(GLOBAL APPEND PROPERTY SCONCE_PLUGIN_TARGETS ${plugin})
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _sconce_note_libraries ${plugin})")
endfunction()

function(_sconce_is_for_development manifest out)
    file(READ ${manifest} text)
    string(JSON development ERROR_VARIABLE absent GET "${text}" development)
    set(${out} ${development} PARENT_SCOPE)
endfunction()

# Each plugin defines the same two symbols, so in one program each needs names of its own.
function(_sconce_new_names plugin out)
    get_target_property(name ${plugin} SCONCE_NAME)
    string(MAKE_C_IDENTIFIER ${name} id)
    set(${out} sconce_plugin_entry=sconce_entry_${id} sconce_embedded_builtins=sconce_builtins_${id}
        PARENT_SCOPE)
endfunction()

# Where nothing can be loaded, a plugin is only objects, and they are compiled with their new names.
function(_sconce_add_linked_plugin plugin name manifest sources)
    add_library(${plugin} OBJECT ${sources})
    target_link_libraries(${plugin} PRIVATE Sconce::sdk ${ARGN})
    _sconce_note_plugin(${plugin} ${name} ${manifest})
    _sconce_new_names(${plugin} names)
    target_compile_definitions(${plugin} PRIVATE ${names})
endfunction()

# Adds a plugin's code and manifest to `target`, and gives the system's libraries that it needs.
function(_sconce_embed_plugin target plugin system_out)
    get_property(noted TARGET ${plugin} PROPERTY SCONCE_HELPERS SET)
    if(NOT noted)
        _sconce_note_libraries(${plugin})
    endif()
    get_property(helpers TARGET ${plugin} PROPERTY SCONCE_HELPERS)
    get_property(system TARGET ${plugin} PROPERTY SCONCE_SYSTEM_LIBRARIES)
    set(${system_out} ${system} PARENT_SCOPE)

    get_target_property(name ${plugin} SCONCE_NAME)
    string(MAKE_C_IDENTIFIER ${name} id)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/${target}_plugins/${id})

    get_target_property(manifest ${plugin} SCONCE_MANIFEST)
    file(READ ${manifest} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    file(CONFIGURE OUTPUT ${stem}_manifest.c @ONLY CONTENT [[
#include <sconce/linked.h>
const sconce_plugin* sconce_entry_@id@(void);
static const unsigned char manifest[] = {@bytes@0};
const sconce_linked_plugin sconce_linked_@id@ = {(const char*)manifest, sconce_entry_@id@};
]])

    set(objects ${plugin} ${helpers})
    # CMake counts a precompiled header among a target's objects.
    list(TRANSFORM objects REPLACE "^.+$" "$<FILTER:$<TARGET_OBJECTS:\\0>,EXCLUDE,[.][gp]ch$>")
    if(NOT EMSCRIPTEN)
        # The objects of the loadable plugin serve here too, so nothing is compiled twice.
        _sconce_new_names(${plugin} names)
        if(SCONCE_SANITIZE MATCHES address)
            # AddressSanitizer defines a symbol of its own beside each global variable.
            list(APPEND names __odr_asan_gen_sconce_embedded_builtins=__odr_asan_gen_${id})
        endif()
        list(TRANSFORM names PREPEND --redefine-sym=)
        add_custom_command(
            OUTPUT ${stem}.o
            COMMAND ${CMAKE_LINKER} --relocatable -o ${stem}.o ${objects}
            COMMAND ${CMAKE_OBJCOPY} ${names} ${stem}.o
            DEPENDS ${plugin} ${helpers} ${objects}
            COMMENT "Making the plugin ${name} linkable"
            COMMAND_EXPAND_LISTS VERBATIM)
        set(objects ${stem}.o)
    endif()
    target_sources(${target} PRIVATE ${stem}_manifest.c ${objects})

    # In one object with the others, it would bring them all into any program.
    set_source_files_properties(${stem}_manifest.c PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Adds to `target` the list that the static core reads.
function(_sconce_list_plugins target)
    set(declarations)
    set(addresses)
    foreach(name IN LISTS ARGN)
        string(MAKE_C_IDENTIFIER ${name} id)
        string(APPEND declarations "extern const sconce_linked_plugin sconce_linked_${id};\n")
        string(APPEND addresses "&sconce_linked_${id}, ")
    endforeach()

    set(file ${CMAKE_CURRENT_BINARY_DIR}/${target}_plugins/list.c)
    file(CONFIGURE OUTPUT ${file} @ONLY CONTENT [[
#include <sconce/linked.h>
@declarations@const sconce_linked_plugin* const sconce_linked_plugins[] = {@addresses@0};
]])
    target_sources(${target} PRIVATE ${file})
endfunction()

# sconce_link_static(<program> [PLUGINS <target>...] [WITHOUT <name>...])
#
# Links a program with Sconce::static, and chooses its plugins: those in that library, less the
# ones named by WITHOUT, and the PLUGINS, which are targets of sconce_add_plugin(). One of those
# replaces the library's plugin of the same name.
function(sconce_link_static program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PLUGINS;WITHOUT")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR
            "usage: sconce_link_static(<program> [PLUGINS <target>...] [WITHOUT <name>...])")
    endif()

    get_property(names TARGET Sconce::static PROPERTY SCONCE_PLUGINS)
    foreach(name IN LISTS arg_WITHOUT)
        if(NOT name IN_LIST names)
            message(FATAL_ERROR "Sconce::static has no plugin '${name}'. It has: ${names}")
        endif()
        list(REMOVE_ITEM names ${name})
    endforeach()

    target_link_libraries(${program} PRIVATE Sconce::static)
    foreach(plugin IN LISTS arg_PLUGINS)
        _sconce_embed_plugin(${program} ${plugin} system)
        target_link_libraries(${program} PRIVATE ${system})
        get_target_property(name ${plugin} SCONCE_NAME)
        list(APPEND names ${name})
    endforeach()

    list(REMOVE_DUPLICATES names)
    list(SORT names)
    _sconce_list_plugins(${program} ${names})
    set_property(TARGET ${program} PROPERTY SCONCE_PLUGINS ${names})
endfunction()
