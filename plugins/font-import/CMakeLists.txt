find_package(Freetype REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HarfBuzz REQUIRED IMPORTED_TARGET GLOBAL harfbuzz)

sconce_add_plugin(sconce_font_import
    SOURCES face.cpp importer.cpp kerning.cpp outline.cpp pair_tables.cpp plugin.cpp settings.cpp
            shape.cpp
    LIBRARIES Freetype::Freetype PkgConfig::HarfBuzz)
