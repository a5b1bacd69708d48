/// Font Awesome 4.7, as text. The regular, bold and small fonts have them all.
#pragma once

#include <string_view>

namespace sconce::studio::icon {

inline constexpr const char* add = "\uf067";
inline constexpr const char* adjust = "\uf042";
inline constexpr const char* animation = "\uf008";
inline constexpr const char* atlas = "\uf00a";
inline constexpr const char* back = "\uf060";
inline constexpr const char* camera = "\uf03d";
inline constexpr const char* caret_down = "\uf0d7";
inline constexpr const char* caret_right = "\uf0da";
inline constexpr const char* chart = "\uf080";
inline constexpr const char* check = "\uf00c";
inline constexpr const char* chevron_right = "\uf054";
inline constexpr const char* circle = "\uf111";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* code = "\uf121";
inline constexpr const char* comment = "\uf075";
inline constexpr const char* copy = "\uf24d";
inline constexpr const char* crosshairs = "\uf05b";
inline constexpr const char* cube = "\uf1b2";
inline constexpr const char* cubes = "\uf1b3";
inline constexpr const char* download = "\uf019";
inline constexpr const char* edit = "\uf040";
inline constexpr const char* error = "\uf057";
inline constexpr const char* expand = "\uf065";
inline constexpr const char* export_to = "\uf045";
inline constexpr const char* eye = "\uf06e";
inline constexpr const char* eye_off = "\uf070";
inline constexpr const char* file = "\uf016";
inline constexpr const char* fit = "\uf0b2";
inline constexpr const char* flame = "\uf06d";
inline constexpr const char* flip_x = "\uf07e";
inline constexpr const char* flip_y = "\uf07d";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* folder_open = "\uf07c";
inline constexpr const char* font = "\uf031";
inline constexpr const char* frame = "\uf125";
inline constexpr const char* globe = "\uf0ac";
inline constexpr const char* graph = "\uf1e0";
inline constexpr const char* grid = "\uf009";
inline constexpr const char* image = "\uf03e";
inline constexpr const char* info = "\uf05a";
inline constexpr const char* light = "\uf0eb";
inline constexpr const char* link = "\uf0c1";
inline constexpr const char* list = "\uf03a";
inline constexpr const char* lock = "\uf023";
inline constexpr const char* magnet = "\uf076";
inline constexpr const char* material = "\uf1fc";
inline constexpr const char* move = "\uf047";
inline constexpr const char* node = "\uf10c";
inline constexpr const char* occluder = "\uf248";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* pointer = "\uf245";
inline constexpr const char* redo = "\uf01e";
inline constexpr const char* refresh = "\uf021";
inline constexpr const char* save = "\uf0c7";
inline constexpr const char* scene = "\uf278";
inline constexpr const char* search = "\uf002";
inline constexpr const char* settings = "\uf1de";
inline constexpr const char* square = "\uf096";
inline constexpr const char* stop = "\uf04d";
inline constexpr const char* sun = "\uf185";
inline constexpr const char* trash = "\uf014";
inline constexpr const char* tree = "\uf0e8";
inline constexpr const char* undo = "\uf0e2";
inline constexpr const char* up = "\uf148";
inline constexpr const char* warning = "\uf071";
inline constexpr const char* wizard = "\uf0d0";

/// For an asset's `kind`.
const char* of_kind(std::string_view kind);
unsigned color_of_kind(std::string_view kind);

} // namespace sconce::studio::icon
