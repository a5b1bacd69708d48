sconce_add_plugin(sconce_assets
    SOURCES builtins.cpp bundles.cpp location.cpp packs.cpp plugin.cpp reloads.cpp sources.cpp
            standing_problems.cpp store.cpp watches.cpp)
