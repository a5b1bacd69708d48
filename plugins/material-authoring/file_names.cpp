#include "file_names.hpp"

#include <sconce/cpp/names.hpp>

#include <algorithm>
#include <map>

namespace sconce::authoring {
namespace {

using enum Role;

constexpr int stand_in = 1;
constexpr int packed = 2;

struct Label {
    std::string_view spellings; ///< In lower case, with a space on each side of each.
    std::vector<Map> maps;
    int rank = 0;
    std::optional<NormalY> y;
};

Map channel(Role role, size_t lane) {
    return {.role = role, .lane = lane};
}

const std::vector<Label>& labels() {
    static const std::vector<Label> all = {
        {" basecolor basecolour albedo alb color colour col basemap albedotransparency bc c ",
         {{base_color}}},
        {" diffuse diff dif maintex d ", {{base_color}}, stand_in},
        {" normalgl norgl nrmgl normalopengl normalogl openglnormal ", {{normal}}, 0, NormalY::up},
        {" normaldx nordx nrmdx normaldirectx directxnormal ", {{normal}}, 0, NormalY::down},
        {" normal normals norm nor nrm nml n ", {{normal}}},
        {" normalbump ", {{normal}}, stand_in},
        {" roughness rough rgh r ", {{roughness}}},
        {" gloss glossiness smoothness ", {{gloss}}, stand_in},
        {" metallic metalness metalic metal mtl m ", {{metallic}}},
        {" emissive emission emissivecolor emit glow em e ", {{emissive}}},
        {" ambientocclusion occlusion mixedao ao occ ", {{occlusion}}},
        {" displacement displace disp height h ", {{displacement}}},
        {" bump ", {{displacement}}, stand_in},
        {" reflection refl reflectivity specular specularlevel specularsmoothness spec s ",
         {{reflection}}},
        {" orm arm occlusionroughnessmetallic occlusionroughnessmetalness aorm ", {{orm}}, packed},
        {" metallicroughness roughnessmetallic metalrough metalroughness mr ",
         {{metallic_roughness}},
         packed},
        {" metallicsmoothness metallicgloss ", {channel(metallic, 0), channel(gloss, 3)}, packed},
        {" maskmap ", {channel(metallic, 0), channel(occlusion, 1), channel(gloss, 3)}, packed},
        {" rma rmao ",
         {channel(roughness, 0), channel(metallic, 1), channel(occlusion, 2)},
         packed},
        {" mra mrao ",
         {channel(metallic, 0), channel(roughness, 1), channel(occlusion, 2)},
         packed},
        {" ord ordp ",
         {channel(occlusion, 0), channel(roughness, 1), channel(displacement, 2)},
         packed},
        {" preview thumb thumbnail sphere cube flat render ", {{ignore}}},
        {" opacity alpha mask idmask cavity curvature translucency transmission fuzz thickness sss "
         "bentnormal objectspacenormal worldspacenormal clearcoatnormal clearcoatroughness "
         "sheencolor roughao ",
         {{unknown}}},
    };
    return all;
}

/// Words that can hardly be anything but a role, wherever they stand in a name.
constexpr std::string_view plain_words[] = {
    "preview",  "thumbnail",    "basecolor",        "albedo",    "diffuse",  "normalgl",
    "normaldx", "normal",       "roughness",        "metalness", "metallic", "emissive",
    "emission", "displacement", "ambientocclusion", "occlusion"};

/// What stands between a set's name and a role, in the map of a layer that is not prepared.
constexpr std::string_view layers =
    " coat clearcoat detail fuzz scattering sheen specular subsurface translucency transmission ";

constexpr std::string_view digits = "0123456789";

bool is_among(std::string_view spellings, const std::string& word) {
    return spellings.find(' ' + word + ' ') != std::string_view::npos;
}

/// "Displacement16" and "Preview1" are numbered, and "ColorMap" is "Color".
const Label* label_of(std::string word) {
    word = lower_case(word);
    if (word.size() > 3) {
        word.erase(word.find_last_not_of(digits) + 1);
    }
    const auto found = std::find_if(labels().begin(), labels().end(), [&](const Label& label) {
        return is_among(label.spellings, word);
    });
    if (found != labels().end()) {
        return &*found;
    }
    return word.size() > 4 && word.ends_with("map") ? label_of(word.substr(0, word.size() - 3))
                                                    : nullptr;
}

bool is_size(const std::string& word) {
    const std::string text = lower_case(word);
    const size_t end = text.find_first_not_of(digits);
    return is_among(" 256 512 1024 2048 4096 8192 ", text) ||
           (end != 0 && end != std::string::npos && is_among(" k bit px ", text.substr(end)));
}

/// Whether it tells a size or a format, and so is no part of a set's name.
bool is_tag(const std::string& word) {
    return is_size(word) ||
           is_among(" jpg jpeg png tga tif tiff exr srgb raw linear ", lower_case(word));
}

bool is_number(const std::string& word) {
    const std::string text = lower_case(word);
    const bool counted = text.starts_with("lod") || text.starts_with("var");
    return text.find_first_not_of(digits, counted ? 3 : 0) == std::string::npos;
}

using Words = std::vector<std::string>;

Words words_of(std::string_view name, bool (*is_wanted)(const std::string&)) {
    Words words;
    while (!name.empty()) {
        const std::string word(name.substr(0, name.find_first_of("_-. ()")));
        name.remove_prefix(std::min(name.size(), word.size() + 1));
        if (!word.empty() && is_wanted(word)) {
            words.push_back(word);
        }
    }
    return words;
}

std::string joined(std::span<const std::string> words, std::string_view between) {
    std::string text;
    for (const std::string& word : words) {
        text.append(text.empty() ? "" : between).append(word);
    }
    return text;
}

struct Possibility {
    std::string group;
    const Label* label = nullptr;
    bool one_letter = false;
};

/// A role as the last one to three words, the longest first.
void add_endings(std::span<const std::string> words, std::vector<Possibility>& found) {
    while (!words.empty() && is_number(words.back())) {
        words = words.first(words.size() - 1);
    }
    for (size_t count = std::min<size_t>(words.size(), 3); count > 0; --count) {
        const std::string ending = joined(words.last(count), "");
        if (const Label* label = label_of(ending)) {
            found.push_back(
                {joined(words.first(words.size() - count), "_"), label, ending.size() == 1});
        }
    }
}

/// "BricksNormal" and "BRICKSNORMAL", and then "normal_bricks".
void add_inner_role(Words words, std::vector<Possibility>& found) {
    const std::string last = lower_case(words.back());
    for (size_t start = 1; start + 2 <= last.size(); ++start) {
        const auto is_upper = [&](size_t at) { return words.back()[at] != last[at]; };
        const bool camel = is_upper(start) && !is_upper(start - 1);
        const bool plain =
            std::count(std::begin(plain_words), std::end(plain_words), last.substr(start)) > 0;
        if (const Label* label = camel || plain ? label_of(last.substr(start)) : nullptr) {
            words.back().erase(start);
            found.push_back({joined(words, "_"), label});
            return;
        }
    }

    for (size_t place = words.size(); place-- > 0;) {
        if (std::count(std::begin(plain_words), std::end(plain_words), lower_case(words[place])) >
            0) {
            const Label* label = label_of(words[place]);
            words.erase(words.begin() + static_cast<std::ptrdiff_t>(place));
            found.push_back({joined(words, "_"), label});
            return;
        }
    }
}

/// The likeliest first, and last the one with no role.
std::vector<Possibility> possibilities_of(const std::string& name) {
    const Words words = words_of(name, [](const std::string& word) { return !is_tag(word); });
    std::vector<Possibility> found;
    add_endings(words, found);

    // Poliigon ends each name with its workflow, as in "Tiles_COL_2K_METALNESS".
    if (words.size() > 2 && is_among(" metalness specular ", lower_case(words.back()))) {
        add_endings(std::span(words).first(words.size() - 1), found);
    }
    if (found.empty() && !words.empty()) {
        add_inner_role(words, found);
    }
    found.push_back({joined(words, "_")});
    return found;
}

bool has_unreal_name(const std::string& group) {
    return lower_case(group).starts_with("t_");
}

/// "Wall_Detail_Normal" is a layer's map beside "Wall_Normal". Alone, it is of the set
/// "Wall_Detail".
bool is_layer(const Reading& reading, std::span<const Reading> all) {
    const std::string group = lower_case(reading.group);
    const size_t gap = group.rfind('_');
    const bool alone = gap == std::string::npos;
    const std::string set = alone ? "" : group.substr(0, gap);
    return is_among(layers, group.substr(alone ? 0 : gap + 1)) &&
           std::any_of(all.begin(), all.end(), [&](const Reading& other) {
               return other.maps[0].role < reflection && lower_case(other.group) == set;
           });
}

void set_layers_aside(std::vector<Reading>& readings) {
    const std::vector<Reading> all = readings;
    for (Reading& reading : readings) {
        if (is_layer(reading, all)) {
            reading = {.group = reading.group};
        }
    }
}

} // namespace

std::vector<Reading> read_names(std::span<const std::string> names) {
    std::vector<std::vector<Possibility>> all(names.size());
    std::transform(names.begin(), names.end(), all.begin(), possibilities_of);

    std::map<std::string, int> members;
    for (const auto& possibilities : all) {
        for (const Possibility& possibility : possibilities) {
            members[lower_case(possibility.group)] += possibility.label != nullptr ? 1 : 0;
        }
    }
    const auto companions = [&](const Possibility& possibility) {
        return members[lower_case(possibility.group)] - (possibility.label != nullptr ? 1 : 0);
    };

    std::vector<Reading> readings;
    std::vector<size_t> bare;
    for (const auto& possibilities : all) {
        // One letter alone, as in "tile_d", is as likely to be a count.
        const auto weight = [&](const Possibility& one) {
            const bool doubtful = one.one_letter && companions(one) == 0 &&
                                  one.label->maps[0].role != normal && !has_unreal_name(one.group);
            return doubtful ? -1 : companions(one);
        };
        const Possibility& best = *std::max_element(
            possibilities.begin(), possibilities.end(),
            [&](const Possibility& a, const Possibility& b) { return weight(a) < weight(b); });

        if (best.label == nullptr && companions(best) > 0) {
            bare.push_back(readings.size());
        }
        const std::string size = lower_case(joined(words_of(names[readings.size()], is_size), "_"));
        Reading& reading = readings.emplace_back(Reading{.group = best.group, .size = size});
        if (best.label != nullptr) {
            reading.maps = best.label->maps;
            reading.rank = best.label->rank;
            reading.named_y = best.label->y;
            reading.likely_y = has_unreal_name(best.group) ? NormalY::down : NormalY::up;
        }
    }

    // A file with the set's bare name is its colour, unless another is: then it is a preview.
    const std::vector<Reading> labelled = readings;
    for (const size_t place : bare) {
        const bool has_color =
            std::any_of(labelled.begin(), labelled.end(), [&](const auto& other) {
                return other.maps[0].role == base_color &&
                       lower_case(other.group) == lower_case(readings[place].group);
            });
        readings[place].maps[0].role = has_color ? ignore : base_color;
    }

    set_layers_aside(readings);
    return readings;
}

} // namespace sconce::authoring
