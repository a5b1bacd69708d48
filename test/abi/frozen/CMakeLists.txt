# A plugin and a host that see only the frozen headers, and link today's library.
set(folder ${PROJECT_BINARY_DIR}/test/frozen)
configure_file(plugin.json ${folder}/plugin.json COPYONLY)
add_library(frozen_plugin MODULE plugin.c)
set_target_properties(frozen_plugin PROPERTIES
    PREFIX "" OUTPUT_NAME frozen LIBRARY_OUTPUT_DIRECTORY ${folder})

add_executable(frozen_host host.c)
set_target_properties(frozen_host PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
add_dependencies(frozen_host frozen_plugin)

foreach(target frozen_plugin frozen_host)
    target_include_directories(${target} PRIVATE include)
    target_link_libraries(${target} PRIVATE $<LINK_ONLY:Sconce::sconce>)
endforeach()

add_test(NAME "abi:a host and a plugin from the frozen headers run" COMMAND frozen_host ${folder})
