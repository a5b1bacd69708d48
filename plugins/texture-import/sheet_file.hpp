/// The JSON files that Aseprite and TexturePacker write beside a sheet.
#pragma once

#include <sconce/cpp/sheet_layout.hpp>
#include <sconce/importers.h>

namespace sconce::texture_import {

/// Gives a layout that has its size and pivot the frames and tags of the source's JSON file, if it
/// has one. A JSON file that is about something else is passed over.
void read_sheet_file(const sconce_source& source, SheetLayout& layout);

} // namespace sconce::texture_import
