#include "palette.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/pixels.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/writer.hpp>

#include <cmath>
#include <sstream>
#include <vector>

namespace fog {
namespace {

using Color = Ramp::value_type;

[[noreturn]] void refuse(const sconce_source& source, uint32_t line, const char* message) {
    sconce::fail(
        {.code = "FOG003", .message = message, .origin = {.file = source.path, .line = line}});
}

bool holds_no_color(std::string_view line) {
    const size_t start = line.find_first_not_of(" \t\r");
    return start == std::string_view::npos || line[start] == '#' || line.starts_with("Name:") ||
           line.starts_with("Columns:") || line.starts_with("Channels:");
}

std::vector<Color> read_colors(const sconce_source& source) {
    std::istringstream lines(std::string(sconce::contents_as_text(source)));
    std::string line;
    if (!std::getline(lines, line) || line.find("GIMP Palette") == std::string::npos) {
        refuse(source, 1, "this is not a GIMP palette");
    }

    std::vector<Color> colors;
    for (uint32_t number = 2; std::getline(lines, line); ++number) {
        if (holds_no_color(line)) {
            continue;
        }
        std::istringstream words(line);
        Color& color = colors.emplace_back(Color{0, 0, 0, 1});
        for (size_t lane = 0; lane < 3; ++lane) {
            int byte = 0;
            if (!(words >> byte) || byte < 0 || byte > 255) {
                refuse(source, number, "a colour is three numbers from 0 to 255");
            }
            color[lane] = sconce::srgb_to_linear(static_cast<float>(byte) / 255);
        }
    }
    if (colors.empty()) {
        refuse(source, 1, "the palette has no colour");
    }
    return colors;
}

Ramp ramp_through(const std::vector<Color>& colors) {
    Ramp ramp{};
    for (size_t step = 0; step < ramp.size(); ++step) {
        const float place = static_cast<float>(step * (colors.size() - 1)) / (ramp.size() - 1);
        const size_t first = std::min(static_cast<size_t>(place), colors.size() - 1);
        const size_t second = std::min(first + 1, colors.size() - 1);
        for (size_t lane = 0; lane < 4; ++lane) {
            ramp[step][lane] = std::lerp(colors[first][lane], colors[second][lane],
                                         place - static_cast<float>(first));
        }
    }
    return ramp;
}

uint32_t accepts(void* /*self*/, const sconce_source* source) {
    return sconce::has_extension(source->path, ".gpl") ? SCONCE_ACCEPT : 0;
}

} // namespace

PaletteImporter::PaletteImporter(sconce::Context context)
    : Provider(context), _table{.version = 1,
                                .self = this,
                                .kind = ramp_kind,
                                .accepts = accepts,
                                .cook = sconce::method<&PaletteImporter::cook>} {
    context.contribute(_table);
}

void PaletteImporter::cook(const sconce_source* given, sconce_writer out) const {
    const Ramp ramp = ramp_through(read_colors(sconce::read_source(given)));
    sconce::write(out, std::span(reinterpret_cast<const uint8_t*>(&ramp), sizeof ramp));
}

} // namespace fog
