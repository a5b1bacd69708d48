target_sources(sconce_studio PRIVATE reports.cpp)
