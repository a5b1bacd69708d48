/// `analyzeTextures` and `inspect`.
#include "choice.hpp"
#include "images.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/references.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace sconce::authoring {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_candidates = 256;
constexpr uint32_t thumbnail_side = 128;

/// With some that no codec reads, so that a user hears why such a map is missing.
constexpr std::string_view image_extensions[] = {".png",  ".jpg", ".jpeg", ".tga", ".bmp",
                                                 ".psd",  ".psb", ".webp", ".hdr", ".dds",
                                                 ".ktx2", ".exr", ".tif",  ".tiff"};

bool looks_like_image(const fs::directory_entry& entry) {
    const std::string name = from_path(entry.path().filename());
    std::error_code error;
    return !name.starts_with('.') && !entry.is_directory(error) &&
           std::any_of(std::begin(image_extensions), std::end(image_extensions),
                       [&](std::string_view extension) { return has_extension(name, extension); });
}

std::set<fs::path> list_files(const Work& work) {
    const Json* match = work.request().find("match");
    const std::string wanted = match != nullptr ? lower_case(match->string()) : "";

    std::set<fs::path> files;
    for (const Json& item : work.request().at("files").items()) {
        const fs::path given = work.path_of(item);
        const auto add = [&](const fs::path& file) {
            if (lower_case(from_path(file.filename())).find(wanted) != std::string::npos) {
                files.insert(file);
            }
            if (files.size() > most_candidates) {
                fail({.code = "AUT003",
                      .message = fmt::format("with '{}' there are more than {} images",
                                             from_path(given), most_candidates),
                      .fix = "Name the files of one set, or put them in a folder of their own.",
                      .origin = {.file = from_path(given)},
                      .status = SCONCE_TOO_LARGE});
            }
        };

        std::error_code error;
        if (!fs::is_directory(given, error)) {
            add(given);
            continue;
        }
        for (fs::directory_iterator entry(given, error);
             !error && entry != fs::directory_iterator(); entry.increment(error)) {
            work.proceed();
            if (looks_like_image(*entry)) {
                add(entry->path());
            }
        }
        if (error) {
            fail({.code = "AUT006",
                  .message = "the folder cannot be read: " + error.message(),
                  .origin = {.file = from_path(given)}});
        }
    }
    return files;
}

struct View {
    uint32_t width;
    uint32_t height;
};

/// Writes the image no larger than `longest`. Colour is averaged as light, and channels as numbers.
View write_view(Work& work, const std::string& name, Pixels source, std::string_view channel,
                uint32_t longest) {
    const uint64_t side = std::max({source.width, source.height, longest});
    const auto scaled = [&](uint64_t length) {
        return static_cast<uint32_t>(std::max<uint64_t>((length * longest + side / 2) / side, 1));
    };
    const View view{scaled(source.width), scaled(source.height)};

    std::vector<uint8_t> smaller;
    if (side > longest) {
        smaller.resize(size_t{view.width} * view.height * 4);
        const Rows<uint8_t> rows{smaller.data(), view.width, view.height};
        shrink(source, rows,
               channel == "rgba" ? TexelForm{.straight = true}
                                 : TexelForm{SCONCE_FORMAT_RGBA8, SCONCE_ROLE_DATA});
        source = rows;
    }

    write_png(work, name, {view.width, view.height}, [&](uint32_t y, uint8_t* row) {
        const std::span texels(row, size_t{view.width} * 4);
        std::copy_n(source.at(0, y), texels.size(), row);
        show_channel(texels, channel);
    });
    return view;
}

/// Gives what its pixels add to a candidate.
Json look_at(Work& work, Reading& reading, const std::string& thumbnail) {
    Map& map = reading.maps[0];
    const std::string bytes = read_image(map.path);

    Json details;
    with_pixels(work, {map.path, bytes}, [&](Pixels pixels) {
        if (map.role == Role::normal && !reading.named_y) {
            map.flip_green = infer_normal_y(pixels, reading.likely_y) == NormalY::down;
        }
        const bool color = map.role == Role::base_color || map.role >= Role::ignore;
        write_view(work, thumbnail, pixels, color ? "rgba" : "rgb", thumbnail_side);
        details = Json::object({{"width", pixels.width},
                                {"height", pixels.height},
                                {"thumbnail", work.file(thumbnail)}});
    });
    return details;
}

void add_candidates(const Reading& reading, const Json& details, Json& candidates) {
    const std::string& path = reading.maps[0].path;
    const bool readable = details.find("error") == nullptr;
    for (const Map& map : std::span(reading.maps).first(readable ? reading.maps.size() : 1)) {
        Json candidate = readable ? map.written() : Json::object({{"path", path}});
        candidate.set("name", from_path(to_path(path).filename()));
        if (readable) {
            candidate.set("group", reading.group);
        }
        for (const Json& detail : details.members()) {
            candidate.set(detail.key(), detail);
        }
        candidates.items().push_back(std::move(candidate));
    }
}

} // namespace

Json analyze_textures(Work& work) {
    work.expect({"files", "match"});
    const std::set<fs::path> files = list_files(work);
    work.plan_steps(files.size());

    std::vector<std::string> names;
    names.reserve(files.size());
    for (const fs::path& file : files) {
        names.push_back(from_path(file.stem()));
    }
    std::vector<Reading> readings = read_names(names);

    Json candidates = Json::array();
    std::vector<Offer> offers;
    for (const fs::path& file : files) {
        Reading& reading = readings[offers.size()];
        for (Map& map : reading.maps) {
            map.path = from_path(file);
            map.flip_green = reading.named_y == NormalY::down;
        }

        Json details;
        const std::optional<Problem> fault = work.attempt(
            [&] { details = look_at(work, reading, fmt::format("{}.png", offers.size())); });
        add_candidates(reading, fault ? Json::object({{"error", fault->message}}) : details,
                       candidates);
        offers.push_back({std::move(reading), !fault});
        work.finish_step();
    }

    const Choice choice = choose(offers);
    Json maps = Json::array();
    for (const Map& map : choice.maps) {
        maps.items().push_back(map.written());
    }
    return Json::object({{"candidates", std::move(candidates)},
                         {"maps", std::move(maps)},
                         {"notes", Json::array({choice.notes.begin(), choice.notes.end()})}});
}

Json inspect(Work& work) {
    constexpr std::string_view channels[] = {"rgba", "rgb", "r", "g", "b", "a"};
    work.expect({"path", "channel", "maximum"});
    const Json* channel = work.request().find("channel");
    const Json* maximum = work.request().find("maximum");
    const std::string_view shown = channels[channel != nullptr ? channel->choice(channels) : 0];
    const int64_t longest = maximum != nullptr ? maximum->integer(16, 8192) : 1024;
    const std::string source = from_path(work.path_of(work.request().at("path")));

    Json result;
    with_pixels(work, {source, read_image(source)}, [&](Pixels pixels) {
        const std::string name = "preview.png";
        const View view = write_view(work, name, pixels, shown, static_cast<uint32_t>(longest));
        result = Json::object({{"path", work.file(name)},
                               {"source", source},
                               {"width", pixels.width},
                               {"height", pixels.height},
                               {"viewWidth", view.width},
                               {"viewHeight", view.height}});
    });
    return result;
}

} // namespace sconce::authoring
