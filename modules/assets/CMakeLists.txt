sconce_add_plugin(sconce_assets SOURCES builtins.cpp location.cpp plugin.cpp sources.cpp store.cpp)
