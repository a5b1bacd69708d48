#include "session/asset_index.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/references.hpp>

#include <algorithm>

namespace sconce::studio {
namespace {

std::string_view take_number(std::string_view& text) {
    std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return digits;
}

/// As people sort names: in any case, and with "tile9" before "tile10".
bool comes_before(std::string_view one_name, std::string_view other_name) {
    const std::string lowered[] = {lower_case(one_name), lower_case(other_name)};
    std::string_view one = lowered[0];
    std::string_view other = lowered[1];
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    while (!one.empty() && !other.empty()) {
        if (is_digit(one[0]) && is_digit(other[0])) {
            const std::string_view first = take_number(one);
            const std::string_view second = take_number(other);
            if (first != second) {
                return std::pair(first.size(), first) < std::pair(second.size(), second);
            }
        } else if (one[0] != other[0]) {
            return static_cast<uint8_t>(one[0]) < static_cast<uint8_t>(other[0]);
        } else {
            one.remove_prefix(1);
            other.remove_prefix(1);
        }
    }
    return one.size() < other.size();
}

} // namespace

bool Asset::fits(const std::vector<std::string>& kinds) const {
    return kinds.empty() ? !is_folder()
                         : std::any_of(kinds.begin(), kinds.end(), [&](const std::string& wanted) {
                               return wanted == kind || wanted == second_kind;
                           });
}

const Asset* AssetIndex::find(std::string_view path) const {
    const auto found = _assets.find(path);
    return found != _assets.end() ? &found->second : nullptr;
}

const Asset* AssetIndex::with_id(const std::string& id) const {
    const auto found = _by_id.find(id);
    return found != _by_id.end() ? found->second : nullptr;
}

const Asset* AssetIndex::resolve(std::string_view reference, std::string_view holder) const {
    if (reference.empty()) {
        return nullptr;
    }
    Reference parts = Reference::parse(reference);
    if (parts.is_builtin()) {
        return find(reference);
    }

    std::replace(parts.path.begin(), parts.path.end(), '\\', '/');
    const Asset* whole =
        parts.has_id ? with_id(parts.id)
                     : find(from_path(
                           (to_path(folder_of(holder)) / to_path(parts.path)).lexically_normal()));
    return whole != nullptr && parts.has_part && !whole->is_part
               ? find(whole->path + '#' + parts.part)
               : whole;
}

std::vector<const Asset*> AssetIndex::search(std::string_view query,
                                             const std::vector<std::string>& kinds) const {
    std::vector<const Asset*> found;
    std::vector<const Asset*> read_only;
    for (const auto& [path, asset] : _assets) {
        const std::string_view text =
            asset.read_only ? asset.name : std::string_view(path).substr(_root_length);
        if (asset.fits(kinds) && matches(text, query)) {
            (asset.read_only ? read_only : found).push_back(&asset);
        }
    }
    found.insert(found.end(), read_only.begin(), read_only.end());
    return found;
}

Asset& AssetIndex::add(Asset asset, std::string_view parent) {
    const auto [entry, fresh] = _assets.try_emplace(asset.path);
    Asset& added = entry->second;
    if (fresh) {
        added = std::move(asset);
        if (const auto holder = _assets.find(parent); holder != _assets.end()) {
            added.parent = &holder->second;
            holder->second.children.push_back(&added);
        }
    } else {
        added.id = std::move(asset.id);
        added.kind = std::move(asset.kind);
    }

    if (!added.id.empty()) {
        _by_id[added.id] = &added;
    }
    return added;
}

void AssetIndex::depend(const std::string& id, const std::string& on_id) {
    const auto user = _by_id.find(id);
    const auto used = _by_id.find(on_id);
    if (user != _by_id.end() && used != _by_id.end() && user->second->parent != used->second) {
        user->second->dependencies.push_back(used->second);
        used->second->consumers.push_back(user->second);
    }
}

void AssetIndex::finish(std::string_view root) {
    _root_length = root.size() + std::string_view("/assets").size();
    for (auto& [path, asset] : _assets) {
        if (asset.is_folder()) {
            std::stable_sort(asset.children.begin(), asset.children.end(),
                             [](const Asset* one, const Asset* other) {
                                 return one->is_folder() != other->is_folder()
                                            ? one->is_folder()
                                            : comes_before(one->name, other->name);
                             });
        }
    }
}

std::string reference_to(std::string_view asset_path, std::string_view holder) {
    Reference parts = Reference::parse(asset_path);
    if (!parts.is_builtin()) {
        const std::string file = Reference::parse(holder).path;
        parts.path = from_path(to_path(parts.path).lexically_relative(to_path(folder_of(file))));
    }
    return parts.text();
}

std::string_view name_of(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

std::string_view folder_of(std::string_view path) {
    const size_t slash = path.rfind('/');
    return slash == std::string_view::npos ? "" : path.substr(0, std::max<size_t>(slash, 1));
}

bool matches(std::string_view text, std::string_view query) {
    const std::string lowered = lower_case(text);
    while (!query.empty()) {
        const std::string_view word = query.substr(0, query.find(' '));
        query.remove_prefix(std::min(word.size() + 1, query.size()));
        if (lowered.find(lower_case(word)) == std::string::npos) {
            return false;
        }
    }
    return true;
}

} // namespace sconce::studio
