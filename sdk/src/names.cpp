#include "letters.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace sconce {
namespace {

/// The Levenshtein distance, ignoring case.
size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);

    for (const char letter : from) {
        size_t diagonal = row[0]++;
        for (size_t column = 1; column < row.size(); ++column) {
            const size_t replaced = diagonal + (lower(letter) == lower(to[column - 1]) ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    std::transform(lowered.begin(), lowered.end(), lowered.begin(), lower);
    return lowered;
}

std::vector<const char*> null_ended(std::span<const std::string> names) {
    std::vector<const char*> list(names.size() + 1);
    std::transform(names.begin(), names.end(), list.begin(),
                   [](const std::string& name) { return name.c_str(); });
    return list;
}

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> candidates) {
    // A distance takes the product of the two lengths.
    constexpr size_t longest_name = 256;

    std::string_view nearest;
    size_t best = SIZE_MAX;
    for (const std::string_view candidate : candidates) {
        const size_t allowed = (candidate.size() + 1) / 2;
        if (candidate.size() > longest_name || name.size() > candidate.size() + allowed) {
            continue;
        }

        const size_t distance = edit_distance(name, candidate);
        if (distance <= allowed && distance < best) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string suggest_name(std::string_view name, std::span<const std::string_view> candidates) {
    if (const std::string_view nearest = nearest_name(name, candidates); !nearest.empty()) {
        return fmt::format("Did you mean '{}'?", nearest);
    }
    if (candidates.empty()) {
        return "Remove it: there are none to choose from.";
    }

    constexpr size_t longest_list = 32;
    const auto listed = candidates.first(std::min(candidates.size(), longest_list));
    return fmt::format("Use one of: {}{}.", fmt::join(listed.begin(), listed.end(), ", "),
                       listed.size() < candidates.size() ? ", and others" : "");
}

} // namespace sconce
