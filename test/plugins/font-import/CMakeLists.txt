sconce_add_test(font_import
    SOURCES importer_test.cpp ${PROJECT_SOURCE_DIR}/plugins/font-import/outline.cpp
            ${PROJECT_SOURCE_DIR}/plugins/font-import/shape.cpp
    LIBRARIES PkgConfig::HarfBuzz
    INSIDE plugins/font-import)
