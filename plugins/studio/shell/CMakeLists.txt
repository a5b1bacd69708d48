target_sources(sconce_studio PRIVATE
    input.cpp layout.cpp menus.cpp painter.cpp shell.cpp status_bar.cpp studio.cpp
    unsaved_prompt.cpp)
