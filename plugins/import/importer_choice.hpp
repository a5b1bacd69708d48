#pragma once

#include <sconce/cpp/context.hpp>
#include <sconce/importers.h>

#include <string_view>

namespace sconce::import {

/// The last contributed importer that accepts the source and makes `kind`; of any kind where that
/// is empty. Where there is none, fails with what the source seems to be: at `asked_at` if that
/// names a file, else at the source.
sconce_importer choose_importer(Context context, std::string_view kind, const sconce_source& source,
                                const Origin& asked_at = {});

} // namespace sconce::import
