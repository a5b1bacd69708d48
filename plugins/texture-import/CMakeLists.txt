find_package(PNG REQUIRED)

sconce_add_plugin(sconce_texture_import
    SOURCES channels.cpp codecs.cpp decoders.cpp frames.cpp image_limits.cpp importer.cpp
            normal_convention.cpp plugin.cpp png_format.cpp settings.cpp
    LIBRARIES PNG::PNG)
