#include "importer.hpp"

namespace sconce::font_import {
namespace {

constexpr sconce_code code_list[] = {
    {"AST060", "A font's setting is invalid.", "Correct the setting in the font's .meta file."},
    {"AST061", "A font cannot be imported: it is damaged, or has no outlines.",
     "Use a whole TrueType (.ttf) or OpenType (.otf) file."},
    {"AST062", "A font's glyphs or kerning would take more than the limit.",
     "Keep fewer characters, with the setting 'characters' in the font's .meta file."},
    {"AST063", "A font's .meta file has a setting that Sconce does not know.",
     "Correct or remove the setting."},
};
constexpr sconce_codes codes = code_table(code_list);

class Plugin {
public:
    explicit Plugin(Context context) : _importer(context) { context.contribute(codes); }

private:
    Importer _importer;
};

} // namespace
} // namespace sconce::font_import

SCONCE_PLUGIN(sconce::font_import::Plugin)
