find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_library(SCONCE_WEBP webp REQUIRED)
find_library(SCONCE_WEBP_DEMUX webpdemux REQUIRED)
find_library(SCONCE_DEFLATE deflate REQUIRED)
find_library(SCONCE_STB stb REQUIRED)

sconce_add_plugin(sconce_texture_import
    SOURCES atlas_pages.cpp channels.cpp codecs.cpp cooking.cpp decoders.cpp frames.cpp
            height_normals.cpp image_limits.cpp importer.cpp plugin.cpp
            png_format.cpp png_writer.cpp role_guess.cpp settings.cpp sheet_file.cpp
    LIBRARIES PNG::PNG)

# Each of these is compiled by itself, since formats use the same words for different things.
set(codecs
    block_encoder.cpp bmp_format.cpp dds_format.cpp decoded_image.cpp etc1s.cpp hdr_format.cpp
    huffman.cpp image_reader.cpp jpeg_format.cpp ktx2_format.cpp orientation.cpp png_shortcut.cpp
    psd_format.cpp stored_format.cpp texel_layout.cpp tga_format.cpp uastc.cpp webp_format.cpp)
target_sources(sconce_texture_import PRIVATE ${codecs})
set_source_files_properties(${codecs} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(sconce_texture_import PRIVATE
    JPEG::JPEG ZLIB::ZLIB zstd::libzstd_shared
    ${SCONCE_DEFLATE} ${SCONCE_STB} ${SCONCE_WEBP} ${SCONCE_WEBP_DEMUX})
