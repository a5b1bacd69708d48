find_package(Threads REQUIRED)

sconce_add_plugin(sconce_tasks
    SOURCES dispatcher.cpp platform.cpp plugin.cpp workers.cpp
    LIBRARIES Threads::Threads)
