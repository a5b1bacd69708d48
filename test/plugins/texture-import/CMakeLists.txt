find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

sconce_add_test(texture_import
    SOURCES cooking_test.cpp image_files.cpp importer_test.cpp
            projects_test.cpp sheets_test.cpp
    LIBRARIES JPEG::JPEG ZLIB::ZLIB zstd::libzstd_shared ${SCONCE_WEBP}
    INSIDE plugins/texture-import)

sconce_add_test(codecs
    SOURCES containers_test.cpp corpus_test.cpp damage_test.cpp formats_test.cpp image_files.cpp
            loans_test.cpp png_test.cpp ${PROJECT_SOURCE_DIR}/plugins/texture-import/block_encoder.cpp
    LIBRARIES JPEG::JPEG ZLIB::ZLIB zstd::libzstd_shared ${SCONCE_STB} ${SCONCE_WEBP}
    INSIDE plugins/texture-import)
