target_sources(sconce_studio PRIVATE font_editor.cpp)
