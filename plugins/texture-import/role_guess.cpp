#include "role_guess.hpp"

#include "decoders.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/cookery.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/resampling.hpp>

#include <cmath>

namespace sconce::texture_import {
namespace {

/// What else must hold before a word is believed.
enum class Proof : uint8_t { none, no_series, has_owner, normals, grey };

struct Word {
    std::string_view text;
    uint32_t role;
    Proof proof = Proof::none;
};

constexpr Word role_words[] = {
    {"n", SCONCE_ROLE_NORMAL, Proof::no_series},
    {"nor", SCONCE_ROLE_NORMAL},
    {"nrm", SCONCE_ROLE_NORMAL},
    {"normalmap", SCONCE_ROLE_NORMAL},
    {"norm", SCONCE_ROLE_NORMAL, Proof::normals},
    {"normal", SCONCE_ROLE_NORMAL, Proof::normals},
    {"normals", SCONCE_ROLE_NORMAL, Proof::normals},
    {"e", SCONCE_ROLE_EMISSION, Proof::no_series},
    {"em", SCONCE_ROLE_EMISSION, Proof::no_series},
    {"emission", SCONCE_ROLE_EMISSION},
    {"emissive", SCONCE_ROLE_EMISSION},
    {"h", SCONCE_ROLE_HEIGHT, Proof::has_owner},
    {"disp", SCONCE_ROLE_HEIGHT},
    {"displacement", SCONCE_ROLE_HEIGHT},
    {"heightmap", SCONCE_ROLE_HEIGHT},
    {"height", SCONCE_ROLE_HEIGHT, Proof::grey},
    {"bump", SCONCE_ROLE_HEIGHT, Proof::grey},
    {"mask", SCONCE_ROLE_MASK, Proof::grey},
    {"cookie", SCONCE_ROLE_COOKIE, Proof::grey},
    {"ao", SCONCE_ROLE_DATA, Proof::grey},
    {"rough", SCONCE_ROLE_DATA, Proof::grey},
    {"metallic", SCONCE_ROLE_DATA, Proof::grey},
    {"metalness", SCONCE_ROLE_DATA},
    {"occlusion", SCONCE_ROLE_DATA},
    {"orm", SCONCE_ROLE_DATA},
    {"roughness", SCONCE_ROLE_DATA},
};

constexpr std::string_view opengl_words[] = {"gl", "opengl"};
constexpr std::string_view directx_words[] = {"dx", "directx"};

bool is_among(std::string_view word, std::span<const std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// In lower case, without a size such as "2k" at the end: "Wall_NormalDX_2K" gives "wall", "normal"
/// and "dx".
std::vector<std::string> words_of(std::string_view path) {
    const std::string stem = from_path(to_path(path).stem());
    std::vector<std::string> words(1);
    bool after_small = false;
    for (const char letter : stem) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        const bool gap = std::string_view("_-. ").find(letter) != std::string_view::npos;
        if ((gap || (capital && after_small)) && !words.back().empty()) {
            words.emplace_back();
        }
        if (!gap) {
            words.back() += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
        after_small = letter >= 'a' && letter <= 'z';
    }

    if (const std::string& last = words.back();
        words.size() > 1 && last.size() > 1 && is_digit(last.front()) && last.back() == 'k') {
        words.pop_back();
    }
    for (const auto& [joined, first, second] : {std::array{"opengl", "open", "gl"},
                                                {"directx", "direct", "x"},
                                                {"normalmap", "normal", "map"},
                                                {"heightmap", "height", "map"}}) {
        if (words.size() > 1 && words.back() == second && words[words.size() - 2] == first) {
            words.pop_back();
            words.back() = joined;
        }
    }
    return words;
}

/// Whether at least `share` of the texels that show pass a test, judged by an even sample.
template <class Test>
bool mostly(const Bitmap& picture, double share, Test passes) {
    const size_t step = 4 * ((picture.pixels.size() >> 18) | 1U);
    double shown = 0;
    double passed = 0;
    for (size_t at = 0; at < picture.pixels.size(); at += step) {
        if (picture.pixels[at + 3] != 0) {
            shown += 1;
            passed += passes(&picture.pixels[at]) ? 1 : 0;
        }
    }
    return passed >= share * shown;
}

bool is_grey(const Bitmap& picture) {
    constexpr int noise = 4;
    return mostly(picture, 1, [](const uint8_t* texel) {
        return std::abs(texel[0] - texel[1]) <= noise && std::abs(texel[2] - texel[1]) <= noise;
    });
}

/// Unit vectors that face the viewer, on the whole straight on. Black is a usual background.
bool holds_normals(Bitmap picture) {
    complete_normals(picture.pixels);
    std::array<double, 3> sum{};
    const bool unit = mostly(picture, 0.8, [&](const uint8_t* texel) {
        const std::array normal{texel[0] / 127.5 - 1, texel[1] / 127.5 - 1, texel[2] / 127.5 - 1};
        if ((texel[0] | texel[1] | texel[2]) == 0) {
            return true;
        }
        std::transform(sum.begin(), sum.end(), normal.begin(), sum.begin(), std::plus());
        return normal[2] > -0.1 && std::abs(std::hypot(normal[0], normal[1], normal[2]) - 1) < 0.2;
    });
    return unit && sum[2] > std::hypot(sum[0], sum[1]);
}

/// Whether a file lies beside the source that has `ending` in place of its last word and the mark
/// before that.
bool has_sibling(const sconce_source& source, size_t word_length, std::string_view ending) {
    const std::filesystem::path path = to_path(source.path);
    std::string stem = from_path(path.stem());
    stem.resize(stem.size() - word_length - 1);
    return Cookery(source).find(stem.append(ending) + from_path(path.extension())).has_value();
}

bool is_proven(const Word& word, const sconce_source& source) {
    const auto picture = [&] {
        const std::string_view bytes = contents_as_text(source);
        return to_bitmap(decode_image(bytes, source.path), source.path);
    };
    const std::string stem = from_path(to_path(source.path).stem());
    const bool is_suffix =
        stem.size() > word.text.size() + 1 && stem[stem.size() - word.text.size() - 1] == '_';
    const bool capital = stem.back() >= 'A' && stem.back() <= 'Z';
    const auto beside = [&](std::string_view ending) {
        return has_sibling(source, word.text.size(), ending);
    };

    switch (word.proof) {
    case Proof::no_series:
        // The points of the compass have a "_w" among them, and lettered pictures a "_b".
        return is_suffix &&
               (beside("") || !(beside(capital ? "_W" : "_w") || beside(capital ? "_B" : "_b")));
    case Proof::has_owner:
        return is_suffix && beside("");
    case Proof::normals:
        return holds_normals(picture());
    case Proof::grey:
        return is_grey(picture());
    default:
        return true;
    }
}

} // namespace

bool may_be_emission_mask(const sconce_source& source) {
    return source.role == SCONCE_ROLE_EMISSION &&
           from_path(to_path(source.path).stem()).ends_with("_em");
}

uint32_t role_from_use(const sconce_source& source, const DecodedImage& image) {
    const bool mask = may_be_emission_mask(source) && image.format != SCONCE_FORMAT_RGBA16F &&
                      is_grey(to_bitmap(image, source.path));
    return mask ? SCONCE_ROLE_EMISSION_MASK : source.role;
}

uint32_t role_from_name(const sconce_source& source) {
    std::vector<std::string> words = words_of(source.path);
    const bool has_convention = normal_y_from_name(source.path) != nullptr;
    if (has_convention) {
        words.pop_back();
    }

    for (const Word& word : role_words) {
        if (word.text == words.back()) {
            const bool certain = has_convention && word.role == SCONCE_ROLE_NORMAL;
            return certain || is_proven(word, source) ? word.role : SCONCE_ROLE_COLOR;
        }
    }
    return SCONCE_ROLE_COLOR;
}

const char* normal_y_from_name(std::string_view path) {
    const std::vector<std::string> words = words_of(path);
    if (words.size() < 2) {
        return nullptr;
    }
    return is_among(words.back(), opengl_words)    ? "up"
           : is_among(words.back(), directx_words) ? "down"
                                                   : nullptr;
}

} // namespace sconce::texture_import
