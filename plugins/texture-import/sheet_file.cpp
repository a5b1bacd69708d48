#include "sheet_file.hpp"

#include "frames.hpp"

#include <sconce/cpp/cookery.hpp>
#include <sconce/cpp/files.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace sconce::texture_import {
namespace {

constexpr size_t max_sheet_bytes = size_t{64} << 20;
constexpr size_t max_tag_steps = size_t{1} << 20;
constexpr int64_t farthest = 1 << 26;

constexpr const char* export_again = "Export the sheet and its JSON file again, together.";
constexpr std::string_view directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};

const Json* member(const Json* object, std::string_view key) {
    return object != nullptr && object->is(Json::Type::object) ? object->find(key) : nullptr;
}

/// The entries of a hash or of an array.
std::span<const Json> entries_of(const Json* list) {
    if (list != nullptr && list->is(Json::Type::object)) {
        return list->members();
    }
    return list != nullptr && list->is(Json::Type::array) ? list->items() : std::span<const Json>();
}

std::string image_named_by(const Json* holder) {
    const Json* image = holder != nullptr ? holder->find("image", Json::Type::string) : nullptr;
    if (image == nullptr) {
        return {};
    }
    return image->string().substr(image->string().find_last_of("/\\") + 1);
}

int32_t whole(const Json& object, std::string_view key) {
    return static_cast<int32_t>(object.at(key).integer(0, farthest));
}

sconce_rect read_rect(const Json& object) {
    return {whole(object, "x"), whole(object, "y"), whole(object, "w"), whole(object, "h")};
}

Cutout read_cutout(const Json& entry) {
    // The rectangle has the frame's upright size, even where it lies turned.
    sconce_rect area = read_rect(entry.at("frame"));
    sconce_rect canvas{0, 0, area.width, area.height};

    if (const Json* kept = entry.find("spriteSourceSize")) {
        const sconce_rect content = read_rect(*kept);
        // Aseprite's inner padding is counted in the rectangle alone.
        const int32_t padding = (area.width - content.width) / 2;
        if (padding > 0 && area.height - content.height == 2 * padding) {
            area = {area.x + padding, area.y + padding, content.width, content.height};
        }
        canvas = {content.x, content.y, content.x + area.width, content.y + area.height};
    }
    if (const Json* size = entry.find("sourceSize")) {
        canvas.width = whole(*size, "w");
        canvas.height = whole(*size, "h");
    }

    const Json* rotated = entry.find("rotated");
    const bool turned = rotated != nullptr && rotated->boolean();
    if (turned) {
        std::swap(area.width, area.height);
    }
    return {area, canvas, turned};
}

TextureFrame read_frame(const Json& entry, std::string name, const SheetLayout& layout) {
    TextureFrame frame{std::move(name), read_cutout(entry), layout.pivot};
    if (!frame.cutout.fits(layout.width, layout.height)) {
        entry.refuse(
            fmt::format("the frame '{}' leaves the image of {} x {}, or its 'sourceSize' is "
                        "too small or too large",
                        frame.name, layout.width, layout.height),
            export_again);
    }

    for (const char* key : {"anchor", "pivot"}) {
        if (const Json* point = entry.find(key)) {
            frame.pivot = {point->at("x").real(), 1 - point->at("y").real()};
        }
    }
    if (const Json* duration = entry.find("duration")) {
        frame.seconds = std::max(duration->real(), 0.0F) / 1000;
    }
    return frame;
}

/// What comes before a name's last number, that number without leading zeros, and what follows.
std::array<std::string_view, 3> around_number(std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    const size_t end = name.find_last_of(digits) + 1;
    const size_t start = name.substr(0, end).find_last_not_of(digits) + 1;
    const size_t first = std::min(name.find_first_not_of('0', start), end);
    return {name.substr(0, start), name.substr(first, end - first), name.substr(end)};
}

/// Tags count on the order of a hash, which a tool that sorts keys loses. So names that differ only
/// by a number go in the order of their numbers.
std::vector<const Json*> in_order(const Json& list) {
    std::vector<const Json*> entries;
    entries.reserve(entries_of(&list).size());
    for (const Json& entry : entries_of(&list)) {
        entries.push_back(&entry);
    }

    const auto first = around_number(entries.front()->key());
    const bool numbered = std::all_of(entries.begin(), entries.end(), [&](const Json* entry) {
        const auto parts = around_number(entry->key());
        return parts[0] == first[0] && parts[2] == first[2];
    });
    if (numbered && list.is(Json::Type::object)) {
        const auto rank = [](const Json* entry) {
            const std::string_view number = around_number(entry->key())[1];
            return std::pair(number.size(), number);
        };
        std::stable_sort(entries.begin(), entries.end(), [&](const Json* left, const Json* right) {
            return rank(left) < rank(right);
        });
    }
    return entries;
}

/// An array's frames may have no names, or all the same one. Those go by their number.
std::map<std::string, uint32_t> read_entries(const Json& list, SheetLayout& layout) {
    check_frame_count(list, entries_of(&list).size());

    std::map<std::string, uint32_t> by_name;
    for (const Json* next : in_order(list)) {
        const Json& entry = *next;
        const auto index = static_cast<uint32_t>(layout.frames.size());
        const Json* filename = entry.find("filename");
        std::string name = list.is(Json::Type::object) ? entry.key()
                           : filename != nullptr       ? filename->string()
                                                       : "";
        if (name.empty() || by_name.contains(name)) {
            name = std::to_string(index);
        }
        if (!by_name.emplace(name, index).second) {
            entry.refuse(fmt::format("the frame name \"{}\" is taken", name),
                         "Give each frame a name of its own.");
        }
        layout.frames.push_back(read_frame(entry, std::move(name), layout));
    }
    check_frame_texels(list, layout);
    return by_name;
}

/// Aseprite leaves a tag as it is when it drops empty frames, so its end may be past the last.
TextureTag read_tag(const Json& entry, size_t frame_count) {
    TextureTag tag{entry.at("name").string()};
    const auto last = std::min(whole(entry, "to"), static_cast<int32_t>(frame_count) - 1);
    for (int32_t frame = whole(entry, "from"); frame <= last; ++frame) {
        tag.frames.push_back(frame);
    }

    const Json* written = entry.find("direction");
    const std::string_view direction =
        directions[written != nullptr ? written->choice(directions) : 0];
    if (direction.ends_with("reverse")) {
        std::reverse(tag.frames.begin(), tag.frames.end());
    }
    if (direction.starts_with("pingpong") && tag.frames.size() > 2) {
        const std::vector back(tag.frames.rbegin() + 1, tag.frames.rend() - 1);
        tag.frames.insert(tag.frames.end(), back.begin(), back.end());
    }
    return tag;
}

void read_tags(const Json& root, const std::map<std::string, uint32_t>& by_name,
               SheetLayout& layout) {
    size_t steps = 0;
    const auto add = [&](const Json& entry, TextureTag tag) {
        steps += tag.frames.size();
        if (steps > max_tag_steps) {
            entry.refuse(fmt::format("the tags have more than {} frames together", max_tag_steps),
                         "Split the sheet.");
        }
        if (!tag.frames.empty()) {
            layout.tags.push_back(std::move(tag));
        }
    };

    for (const Json& entry : entries_of(member(member(&root, "meta"), "frameTags"))) {
        add(entry, read_tag(entry, layout.frames.size()));
    }
    // An animation of a sheet with several pages also names the frames of the others.
    for (const Json& animation : entries_of(member(&root, "animations"))) {
        TextureTag tag{animation.key()};
        for (const Json& name : entries_of(&animation)) {
            const auto found =
                name.is(Json::Type::string) ? by_name.find(name.string()) : by_name.end();
            if (found != by_name.end()) {
                tag.frames.push_back(found->second);
            }
        }
        add(animation, std::move(tag));
    }
}

/// A sheet in UTF-16, or one that a failed export has left empty, gets the parser's message.
bool may_be_sheet(std::string text) {
    std::erase(text, '\0');
    return text.empty() || (text.find(R"("frames")") != std::string::npos &&
                            text.find(R"("frame")") != std::string::npos);
}

/// The list of frames that `root` has for the image, or null.
const Json* frames_for(const Json& root, const std::string& image, const Cookery& cookery) {
    const Json* holder = &root;
    std::string named = image_named_by(member(&root, "meta"));

    // Phaser's form lists its pages.
    for (const Json& page : entries_of(member(&root, "textures"))) {
        if (holder == &root || image_named_by(&page) == image) {
            holder = &page;
            named = image_named_by(&page);
        }
    }

    // A name that no file has is that of the image before it was renamed.
    if (!named.empty() && named != image && cookery.find("./" + named)) {
        return nullptr;
    }
    const Json* list = member(holder, "frames");
    const std::span<const Json> entries = entries_of(list);
    const bool is_sheet =
        !entries.empty() && entries.front().find("frame", Json::Type::object) != nullptr;
    return is_sheet ? list : nullptr;
}

} // namespace

void read_sheet_file(const sconce_source& source, SheetLayout& layout) {
    const Cookery cookery(source);
    const std::filesystem::path path = to_path(source.path);
    const std::string image = from_path(path.filename());

    for (const std::string& stem : {image, from_path(path.stem())}) {
        const std::optional<Cookery::Found> found = cookery.find("./" + stem + ".json");
        if (!found) {
            continue;
        }

        const std::string name = from_path(to_path(found->path).lexically_normal());
        cookery.depend_on(name);
        const std::string text = read_file(name, max_sheet_bytes, "TEX001");
        if (!may_be_sheet(text)) {
            continue;
        }

        const Json root = Json::parse(text, {.file = name}, "TEX001");
        if (const Json* list = frames_for(root, image, cookery)) {
            read_tags(root, read_entries(*list, layout), layout);
            return;
        }
    }
}

} // namespace sconce::texture_import
