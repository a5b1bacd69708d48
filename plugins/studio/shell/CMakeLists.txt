target_sources(sconce_studio PRIVATE
    input.cpp layout.cpp menus.cpp painter.cpp shell.cpp status_bar.cpp
    export_dialog.cpp preferences.cpp project_chooser.cpp studio.cpp
    trust.cpp unsaved_prompt.cpp)
