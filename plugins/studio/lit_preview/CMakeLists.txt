target_sources(sconce_studio PRIVATE height_trial.cpp lit_preview.cpp)
