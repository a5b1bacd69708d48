sconce_add_plugin(sconce_tasks SOURCES dispatcher.cpp platform.cpp plugin.cpp workers.cpp)

if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_link_libraries(sconce_tasks PRIVATE Threads::Threads)
endif()
