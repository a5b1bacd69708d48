sconce_add_plugin(sconce_tools
    SOURCES codes.cpp input.cpp inspect_command.cpp mendable_errors.cpp model_display.cpp
            navigator.cpp orbiter.cpp picture_options.cpp plugin.cpp render_command.cpp services.cpp
            source_files.cpp stage.cpp statistics.cpp view_command.cpp)
