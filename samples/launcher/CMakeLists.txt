find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

# The files that `plugin new` fills in, as pairs of a name and a text.
file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sdk/template/*.in)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})
set(pairs)
foreach(file IN LISTS templates)
    cmake_path(GET file STEM LAST_ONLY name)
    file(READ ${file} text)
    string(APPEND pairs "{\"${name}\", R\"template(${text})template\"},\n")
endforeach()
file(CONFIGURE OUTPUT template.inc CONTENT "@pairs@" @ONLY)

add_executable(sconce_launcher
    codes.cpp command_line.cpp console.cpp findings.cpp invocation.cpp main.cpp own_commands.cpp
    parameter.cpp platform.cpp startup.cpp trusted_plugins.cpp
    authors/contributions.cpp authors/new_plugin.cpp authors/trial.cpp authors/validator.cpp
    mcp/channel.cpp mcp/protocol.cpp mcp/server.cpp mcp/tool.cpp)
target_include_directories(sconce_launcher PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sconce_launcher PRIVATE Sconce::sdk CLI11::CLI11 Threads::Threads)
set_target_properties(sconce_launcher PROPERTIES OUTPUT_NAME sconce EXPORT_NAME launcher)
add_executable(Sconce::launcher ALIAS sconce_launcher)
sconce_install_program(sconce_launcher EXPORT Sconce)
