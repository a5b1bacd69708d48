target_sources(sconce_studio PRIVATE
    arrangement.cpp board.cpp canvas.cpp changes.cpp diagram.cpp graph_editor.cpp hits.cpp
    literals.cpp live_preview.cpp painting.cpp palette.cpp)
