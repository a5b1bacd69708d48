target_sources(sconce_studio PRIVATE text_area.cpp text_buffer.cpp text_editor.cpp)
