find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

add_library(test_image_files STATIC image_files.cpp)
target_link_libraries(test_image_files
    PUBLIC test_support JPEG::JPEG ZLIB::ZLIB zstd::libzstd_shared ${SCONCE_WEBP})

sconce_add_test(texture_import
    SOURCES cooking_test.cpp drawing_test.cpp importer_test.cpp maps_test.cpp
            projects_test.cpp sheets_test.cpp
    LIBRARIES test_image_files
    INSIDE plugins/texture-import)

sconce_add_test(codecs
    SOURCES containers_test.cpp corpus_test.cpp damage_test.cpp formats_test.cpp
            loans_test.cpp png_test.cpp
            ${PROJECT_SOURCE_DIR}/plugins/texture-import/block_encoder.cpp
    LIBRARIES test_image_files ${SCONCE_STB}
    INSIDE plugins/texture-import)
