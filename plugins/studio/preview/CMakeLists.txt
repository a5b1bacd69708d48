target_sources(sconce_studio PRIVATE material_stage.cpp preview_view.cpp)
