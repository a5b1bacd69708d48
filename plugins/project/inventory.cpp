#include "inventory.hpp"

#include "folder.hpp"

#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/captures.hpp>
#include <sconce/cpp/records.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/uuids.hpp>

#include <algorithm>
#include <utility>

namespace sconce::project {
namespace {

/// RFC 9562 leaves this version's bits to the application.
constexpr uint64_t derived_uuid = 8;

} // namespace

std::string GroupName::id() const {
    return uuid_of(RecordWriter()(kind, name).digest(), derived_uuid);
}

std::string GroupName::path() const {
    const auto is_special = [](char letter) {
        return std::string_view("/\\.#|").find(letter) != std::string_view::npos;
    };
    const bool plain = !name.empty() && std::none_of(name.begin(), name.end(), is_special);
    return ".groups/" + (plain ? name : id()) + '.' + kind;
}

bool Source::is_unreadable() const {
    return has_error(seen.problems) || has_error(meta.seen.problems);
}

bool Source::has_failed() const {
    const auto failed = [](const Product& product) { return has_error(product.problems); };
    return is_unreadable() || std::any_of(products.begin(), products.end(), failed);
}

const SubAsset* Source::part_named(std::string_view name) const {
    for (const SubAsset& part : meta.sub_assets) {
        if (part.name == name && !part.gone) {
            return &part;
        }
    }
    return nullptr;
}

Form Source::form_for(Form asked) const {
    asked.role = meta.has_role || is_group() ? 0 : asked.role;
    if (meta.has_role && asked.options == for_a_model) {
        asked.options.clear();
    }
    return asked;
}

const Product* Source::find(const Form& form) const {
    const auto found = std::find_if(products.begin(), products.end(),
                                    [&](const Product& product) { return product.form == form; });
    return found != products.end() ? &*found : nullptr;
}

Product* Source::find(const Form& form) {
    return const_cast<Product*>(std::as_const(*this).find(form));
}

const Source* Inventory::find(std::string_view path) const {
    const auto found = sources.find(path);
    return found != sources.end() ? &found->second : nullptr;
}

Source* Inventory::find(std::string_view path) {
    return const_cast<Source*>(std::as_const(*this).find(path));
}

Target Inventory::with_id(const std::string& id) const {
    const auto found = by_id.find(id);
    return found != by_id.end() ? found->second : Target{};
}

Target Inventory::resolve(std::string_view reference, std::string_view holder) const {
    const Reference parsed = Reference::parse(reference);
    if (parsed.is_builtin()) {
        return {};
    }
    Target target =
        parsed.has_id ? with_id(parsed.id) : Target{find(join_inner(holder, parsed.path))};
    if (target.part.empty()) {
        target.part = parsed.part;
    }
    return target;
}

void Inventory::index_ids() {
    by_id.clear();
    by_id.reserve(sources.size());

    // A copy still has its original's sub-assets until its .meta is written.
    for (const bool settled : {true, false}) {
        for (const auto& [path, source] : sources) {
            if (source.id.empty() || (source.id == source.meta.id) != settled) {
                continue;
            }
            by_id[source.id] = {&source};
            for (const SubAsset& part : source.meta.sub_assets) {
                by_id.try_emplace(part.id, Target{&source, part.name});
            }
        }
    }
}

void Inventory::index_offers() {
    offers.clear();
    for (const auto& [path, source] : sources) {
        for (const Product& product : source.products) {
            offers.insert(product.contents.offers.begin(), product.contents.offers.end());
        }
    }
}

std::string with_kind(std::string_view kind, std::string_view reference) {
    return std::string(kind).append("/").append(reference);
}

} // namespace sconce::project
