sconce_add_plugin(sconce_assets
    SOURCES builtins.cpp bundles.cpp held_reports.cpp location.cpp packs.cpp plugin.cpp
            reloads.cpp sources.cpp store.cpp watches.cpp)
