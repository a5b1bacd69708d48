find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

add_executable(sconce_launcher
    codes.cpp command_line.cpp console.cpp findings.cpp invocation.cpp main.cpp own_commands.cpp
    parameter.cpp platform.cpp trusted_plugins.cpp
    mcp/channel.cpp mcp/protocol.cpp mcp/server.cpp mcp/tool.cpp)
target_include_directories(sconce_launcher PRIVATE .)
target_link_libraries(sconce_launcher PRIVATE Sconce::sdk CLI11::CLI11 Threads::Threads)
target_compile_definitions(sconce_launcher PRIVATE SCONCE_VERSION="${PROJECT_VERSION}")
set_target_properties(sconce_launcher PROPERTIES OUTPUT_NAME sconce EXPORT_NAME launcher)
add_executable(Sconce::launcher ALIAS sconce_launcher)
sconce_install_program(sconce_launcher EXPORT Sconce)
