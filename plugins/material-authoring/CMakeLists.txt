find_package(Threads REQUIRED)
sconce_add_plugin(sconce_material_authoring
    SOURCES analysis.cpp choice.cpp commands.cpp extraction.cpp file_names.cpp images.cpp
            job_folder.cpp jobs.cpp journal.cpp maps.cpp material_paths.cpp packing.cpp plugin.cpp
            portable.cpp preparation.cpp process.cpp service.cpp work.cpp
    LIBRARIES Threads::Threads)
