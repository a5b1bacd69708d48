#include "choice.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/references.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace sconce::authoring {
namespace {

const std::string& path_of(const Offer& offer) {
    return offer.reading.maps[0].path;
}

std::string file_of(const Offer& offer) {
    return from_path(to_path(path_of(offer)).filename());
}

bool is_one_set(const Offer& one, const Offer& other) {
    return lower_case(one.reading.group) == lower_case(other.reading.group);
}

std::vector<Map> parts_of(const Offer& offer) {
    std::vector<Map> parts;
    for (const Map& map : offer.reading.maps) {
        const std::vector<Map> more = map.parts();
        parts.insert(parts.end(), more.begin(), more.end());
    }
    return parts;
}

bool is_better(const Offer& one, const Offer& other) {
    const auto merit = [](const Offer& offer) {
        const Reading& reading = offer.reading;
        return std::tuple(!offer.readable, reading.rank, reading.named_y != NormalY::up,
                          reading.maps[0].flip_green);
    };
    if (merit(one) != merit(other)) {
        return merit(one) < merit(other);
    }

    // One map in two formats, or numbered variants of it, of which "2" comes before "10".
    const auto order = [](const std::string& path) {
        const bool lossy = has_extension(path, ".jpg") || has_extension(path, ".jpeg");
        return std::tuple(lossy, !has_extension(path, ".png"), path.size(), path);
    };
    return one.reading.size == other.reading.size &&
           to_path(path_of(one)).parent_path() == to_path(path_of(other)).parent_path() &&
           order(path_of(one)) < order(path_of(other));
}

/// The best of the other files of its set for that role, if it is better.
const Offer* rival_of(const Offer& offer, Role role, std::span<const Offer> offers) {
    const Offer* best = &offer;
    for (const Offer& other : offers) {
        const std::vector<Map> parts = parts_of(other);
        if (is_one_set(other, offer) &&
            std::any_of(parts.begin(), parts.end(),
                        [&](const Map& part) { return part.target() == role; }) &&
            is_better(other, *best)) {
            best = &other;
        }
    }
    return best != &offer ? best : nullptr;
}

void weigh(const Offer& offer, std::span<const Offer> offers, Choice& choice) {
    std::vector<Map> taken;
    const std::vector<Map> parts = parts_of(offer);
    for (const Map& part : parts) {
        if (const Offer* rival = rival_of(offer, part.target(), offers)) {
            choice.notes.push_back(fmt::format("'{}' gives the {}, in place of '{}'",
                                               file_of(*rival), name_of(part.target()),
                                               file_of(offer)));
        } else {
            taken.push_back(part);
        }
    }

    const std::vector<Map>& maps = taken.size() == parts.size() ? offer.reading.maps : taken;
    choice.maps.insert(choice.maps.end(), maps.begin(), maps.end());
}

/// Their roles need not clash, and the names may differ only by a slip.
void note_other_sets(std::span<const Offer> offers, Choice& choice) {
    const Offer* first = nullptr;
    for (const Offer& offer : offers) {
        if (std::none_of(choice.maps.begin(), choice.maps.end(),
                         [&](const Map& map) { return map.path == path_of(offer); })) {
            continue;
        }
        first = first != nullptr ? first : &offer;
        if (!is_one_set(*first, offer)) {
            choice.notes.push_back(
                fmt::format("'{}' and '{}' are both taken, though their names tell different sets",
                            file_of(*first), file_of(offer)));
            return;
        }
    }
}

} // namespace

Choice choose(std::span<const Offer> offers) {
    Choice choice;
    for (const Offer& offer : offers) {
        const Role role = offer.reading.maps[0].role;
        if (role < Role::reflection) {
            weigh(offer, offers, choice);
        } else {
            choice.notes.push_back(fmt::format(
                "'{}' is left out: {}", file_of(offer),
                role == Role::reflection ? "a metallic-roughness material has no reflection map"
                : role == Role::ignore   ? "it is a preview"
                                         : "its name tells no role that a material has"));
        }
    }
    note_other_sets(offers, choice);
    return choice;
}

} // namespace sconce::authoring
