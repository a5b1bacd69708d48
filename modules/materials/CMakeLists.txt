sconce_add_plugin(sconce_materials
    SOURCES map_settings.cpp material.cpp material_binder.cpp material_file.cpp
            material_reloader.cpp material_service.cpp plugin.cpp shaders.cpp texture.cpp
            texture_frames.cpp texture_loading.cpp texture_reloader.cpp texture_service.cpp
            texture_store.cpp)
