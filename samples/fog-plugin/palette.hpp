/// The importer: from a GIMP palette to a ramp of colours.
#pragma once

#include <sconce/cpp/plugin.hpp>
#include <sconce/importers.h>

#include <array>

namespace fog {

inline constexpr const char* ramp_kind = "fog-ramp";

/// The artifact: linear colours at even steps, from a bank's top to its bottom.
using Ramp = std::array<std::array<float, 4>, 8>;

class PaletteImporter : public sconce::Provider {
public:
    explicit PaletteImporter(sconce::Context context);

private:
    void cook(const sconce_source* given, sconce_writer out) const;

    sconce_importer _table;
};

} // namespace fog
