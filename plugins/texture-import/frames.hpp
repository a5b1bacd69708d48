#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/sheet_layout.hpp>

namespace sconce::texture_import {

Pivot read_pivot(const Json& value);

/// Reads the setting "frames", a grid or a list, into a layout that has its size and pivot.
void read_frames(const Json& setting, SheetLayout& layout);
void warn_of_unknown_in_frames(Context context, const Json& setting);

/// Both fail at `place` past their limit.
void check_frame_count(const Json& place, size_t count);
void check_frame_texels(const Json& place, const SheetLayout& layout);

} // namespace sconce::texture_import
