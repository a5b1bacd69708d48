find_package(ZLIB REQUIRED)

sconce_add_test(texture_import
    SOURCES importer_test.cpp normal_convention_test.cpp png_test.cpp
            ${PROJECT_SOURCE_DIR}/plugins/texture-import/normal_convention.cpp
    LIBRARIES ZLIB::ZLIB
    INSIDE plugins/texture-import)
