find_package(PNG REQUIRED)
find_library(SCONCE_SQUISH squish REQUIRED)

sconce_add_plugin(sconce_texture_import
    SOURCES channels.cpp codecs.cpp decoders.cpp frames.cpp image_limits.cpp importer.cpp
            normal_convention.cpp plugin.cpp png_format.cpp settings.cpp
    LIBRARIES PNG::PNG)

# The codecs.
target_sources(sconce_texture_import PRIVATE block_encoder.cpp decoded_image.cpp)
target_link_libraries(sconce_texture_import PRIVATE ${SCONCE_SQUISH})
