#include "generated_material.hpp"

#include "json_edits.hpp"

#include <sconce/assets.h>
#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/edits.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/materials.h>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::documents {
namespace {

/// Empty outside a project.
std::string id_of(const Json& meta, const std::string& part) {
    const Json* parts = meta.find("subAssets");
    for (const Json& each : parts != nullptr ? parts->items() : std::span<const Json>()) {
        if (each.at("name").string() == part) {
            return each.at("id").string();
        }
    }
    return {};
}

} // namespace

std::optional<GeneratedMaterial> GeneratedMaterial::named(Context context,
                                                          const std::string& name) {
    Reference reference = Reference::parse(name);
    if (!reference.has_part || reference.has_id || !is_model(reference.path)) {
        return std::nullopt;
    }
    if (std::string_view(bundle_of(reference.part)) != material_bundle) {
        fail({.code = "AST101",
              .message =
                  fmt::format("'{}' comes from the model, and cannot be edited", reference.part),
              .fix = "Name one of its materials, as in 'car.glb#material/Paint'.",
              .origin = {.file = reference.path},
              .status = SCONCE_UNSUPPORTED});
    }
    return GeneratedMaterial(context, std::move(reference.path), std::move(reference.part));
}

std::string GeneratedMaterial::text() const {
    const auto& assets = _context.require<sconce_assets>();
    const std::string reference = _model + '#' + _part;

    // One that is held has the text of its last reload, so this asks for a handle apart.
    const sconce_asset_request request{
        .kind = "material", .reference = reference.c_str(), .options = "#documents"};
    const Owned<sconce_asset> asset = own(assets, assets.acquire, assets.release, &request);
    sconce_asset_info info;
    check(assets.describe(assets.self, asset, &info));
    return std::string(contents_as_text(info));
}

Json GeneratedMaterial::get(const std::string& pointer) const {
    return value_at(Json::parse(text(), {.file = _model}, "AST107"), parse_pointer(pointer));
}

void GeneratedMaterial::check_change(const std::string& before, const std::string& after,
                                     Captures& captures) const {
    const auto& materials = _context.require<sconce_materials>();
    const auto faults_of = [&](const std::string& text) {
        const sconce_origin origin{.file = _model.c_str()};
        std::vector<Problem> faults;
        captures.collect(faults, [&] {
            own(materials, materials.create, materials.release, text.c_str(), &origin);
        });
        return faults;
    };

    const std::vector<Problem> old = faults_of(before);
    bool refused = false;
    for (Problem& fault : faults_of(after)) {
        const auto same = [&](const Problem& other) { return other.message == fault.message; };
        if (std::none_of(old.begin(), old.end(), same)) {
            fault.severity = SCONCE_ERROR;
            fault.origin = {.file = _model, .node = _part};
            _context.report(fault);
            refused = true;
        }
    }
    if (refused) {
        fail({.code = "AST103",
              .message = "the edit would add an error, so nothing is changed",
              .origin = {.file = _model, .node = _part}});
    }
}

std::vector<Edit> GeneratedMaterial::translate(const Edit& edit, const OpenFile& meta,
                                               Captures& captures) const {
    const std::string old_text = text();
    const Json before = Json::parse(old_text, {.file = _model}, "AST107");
    const Pointer pointer = parse_pointer(edit.pointer);
    const Json value =
        Json::parse(edit.value.empty() ? "null" : edit.value, {.file = "<value>"}, "AST107");

    std::string new_text = pointer.empty() ? value.dump() : old_text;
    if (!pointer.empty()) {
        splice_for(old_text, before, edit.operation, pointer, value).apply(new_text);
    }
    check_change(old_text, new_text, captures);

    const Json root = meta.get("");
    const std::string id = id_of(root, _part);
    const Json* known = find_edit(root, _part, id);
    Json fields = known != nullptr ? known->at("fields") : Json::object();
    extend_patch(fields, before, Json::parse(new_text, {.file = _model}, "AST107"));
    if (fields.members().empty()) {
        return {};
    }

    // The name may be taken by the edits of a material that has since been renamed.
    const Json* settings = root.find("settings");
    const Json* all = settings != nullptr ? settings->find("edits") : nullptr;
    const bool taken = all != nullptr && all->find(_part) != nullptr && !id.empty();
    const std::string key = known != nullptr ? known->key() : taken ? id : _part;

    Json entry = id.empty() ? Json::object() : Json::object({{"id", id}});
    entry.set("fields", std::move(fields));
    return {{.pointer = pointer_text(Pointer{"settings", "edits", key}), .value = entry.dump()}};
}

} // namespace sconce::documents
