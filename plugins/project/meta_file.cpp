#include "meta_file.hpp"

#include "platform.hpp"

#include <sconce/cpp/edits.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/uuids.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace sconce::project {
namespace {

constexpr size_t max_meta_bytes = size_t{16} << 20;
constexpr std::string_view meta_members[] = {"format", "id", "settings", "subAssets", "memory"};

std::string read_id(const Json& value) {
    constexpr std::string_view shape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    const auto fits = [](unsigned char given, char wanted) {
        return wanted == '-' ? given == '-' : std::isxdigit(given) != 0;
    };

    const std::string& id = value.string();
    if (!std::equal(id.begin(), id.end(), shape.begin(), shape.end(), fits)) {
        value.refuse(fmt::format("the id '{}' is not a UUID", id),
                     "Put back the id that it had, or remove \"id\" to get a new one.");
    }
    return lower_case(id);
}

SubAsset read_sub_asset(const Json& value) {
    const Json* key = value.find("key");
    const Json* gone = value.find("gone");
    return {.id = read_id(value.at("id")),
            .kind = value.at("kind").string(),
            .name = value.at("name").string(),
            .key = key != nullptr ? key->string() : "",
            .gone = gone != nullptr && gone->boolean()};
}

Json value_of(const std::vector<SubAsset>& sub_assets) {
    std::vector<Json> items;
    items.reserve(sub_assets.size());
    for (const SubAsset& part : sub_assets) {
        items.push_back(Json::object(
            {{"id", part.id}, {"kind", part.kind}, {"name", part.name}, {"key", part.key}}));
        if (part.gone) {
            items.back().set("gone", true);
        }
    }
    return Json::array(std::move(items));
}

/// Gives each edit its sub-asset's present name and id, so that either may change next.
void follow_edits(Json& meta, const std::vector<SubAsset>& sub_assets) {
    Json* edits = meta.find("settings")->find("edits");
    if (edits == nullptr || !edits->is(Json::Type::object)) {
        return;
    }
    for (const SubAsset& part : sub_assets) {
        if (const Json* found = find_edit(meta, part.name, part.id)) {
            Json edit = *found;
            const std::string name = edits->find(part.name) == nullptr ? part.name : edit.key();
            edit.set("id", part.id);
            if (name != edit.key()) {
                edits->erase(edit.key());
            }
            edits->set(name, std::move(edit));
        }
    }
}

} // namespace

MetaFile MetaFile::read(const std::string& path, bool exists) {
    MetaFile file;
    if (exists) {
        file.text = read_file(path, max_meta_bytes, "AST011");
        try {
            file.root = Json::parse(*file.text, {.file = path}, "AST011");
        } catch (Error& error) {
            if (file.text->starts_with("fileFormatVersion:")) {
                error.problem().fix = "This is Unity's .meta, which Sconce does not read. Copy the "
                                      "files without Unity's .meta files.";
            }
            throw;
        }
        file.root.check_format(1);
    }
    return file;
}

void MetaFile::summarise(Meta& meta) const {
    const Json* id = root.find("id");
    const Json* settings = root.find("settings");
    meta.id = id != nullptr ? read_id(*id) : "";
    meta.has_settings = settings != nullptr && !settings->members().empty();
    meta.has_role = settings != nullptr && settings->find("role") != nullptr;
    meta.has_edits = settings != nullptr && settings->find("edits") != nullptr;
    const Json* memory = root.find("memory");
    meta.memory = memory != nullptr ? memory->dump() : "";

    meta.sub_assets.clear();
    if (const Json* parts = root.find("subAssets")) {
        for (const Json& part : parts->items()) {
            meta.sub_assets.push_back(read_sub_asset(part));
        }
    }
}

Digest MetaFile::settings_digest() const {
    const Json* settings = root.find("settings");
    return digest_of(settings != nullptr ? settings->dump() : "{}");
}

void MetaFile::warn_of_unknown(Context context) const {
    root.warn_of_unknown(context, meta_members, "AST023");
}

std::string MetaFile::updated(const std::string& id, const MetaChange& change) const {
    const std::vector<SubAsset>& sub_assets = change.sub_assets;
    Json next = Json::object({{"format", 1}, {"id", id}, {"settings", Json::object()}});
    for (const Json& member : root.members()) {
        if (member.key() != "id" && member.key() != "subAssets") {
            next.set(member.key(), member);
        }
    }

    Json& settings = *next.find("settings");
    for (const Json& setting : change.guessed.members()) {
        if (settings.find(setting.key()) == nullptr) {
            settings.set(setting.key(), setting);
        }
    }
    if (change.drops_edits) {
        settings.erase("edits");
    }
    if (change.memory) {
        next.erase("memory");
    }
    if (change.memory && !change.memory->empty()) {
        next.set("memory", Json::parse(*change.memory, {}, "PLG010"));
    }
    if (!sub_assets.empty()) {
        next.set("subAssets", value_of(sub_assets));
        follow_edits(next, sub_assets);
    }

    std::string written = next.pretty();
    if (written.size() > max_meta_bytes) {
        root.refuse(
            fmt::format("with its {} sub-assets, the .meta would pass the limit of {} bytes",
                        sub_assets.size(), max_meta_bytes),
            "Split the source into several files.");
    }
    return written;
}

std::vector<SubAsset> carry_ids(const std::vector<SubAsset>& known,
                                std::vector<SubAsset> declared) {
    std::set<std::string_view> taken;
    const auto match_by = [&](std::string SubAsset::*field, bool gone_too) {
        std::multimap<std::pair<std::string_view, std::string_view>, const SubAsset*> free;
        for (const SubAsset& part : known) {
            if (!taken.contains(part.id) && (gone_too || !part.gone) && !(part.*field).empty()) {
                free.emplace(std::pair<std::string_view, std::string_view>(part.kind, part.*field),
                             &part);
            }
        }
        for (SubAsset& part : declared) {
            const auto [first, end] = free.equal_range({part.kind, part.*field});
            if (part.id.empty() && first != end && taken.insert(first->second->id).second) {
                part.id = first->second->id;
                free.erase(first);
            }
        }
    };
    match_by(&SubAsset::name, true);
    match_by(&SubAsset::key, false);

    for (SubAsset& part : declared) {
        part.id = part.id.empty() ? new_uuid() : part.id;
    }
    for (const SubAsset& part : known) {
        if (taken.insert(part.id).second) {
            declared.emplace_back(part).gone = true;
        }
    }
    return declared;
}

} // namespace sconce::project
