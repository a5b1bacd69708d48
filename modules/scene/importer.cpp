#include "importer.hpp"

#include "catalog.hpp"
#include "field_lists.hpp"
#include "file_format.hpp"
#include "post_process.hpp"
#include "resources.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/material_references.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <set>

namespace sconce::scene {
namespace {

std::string path_of(const sconce_source& source) {
    return source.path != nullptr ? source.path : "";
}

bool draws_something(const Json& holder, std::string_view list) {
    const Json* nodes = holder.find(list, Json::Type::array);
    return nodes != nullptr &&
           std::any_of(nodes->items().begin(), nodes->items().end(), [](const Json& node) {
               return node.find("components", Json::Type::object) != nullptr ||
                      (node.is(Json::Type::object) && node.find("instance") != nullptr) ||
                      draws_something(node, "children");
           });
}

/// A game's own data, such as a dialogue, may have "nodes" too. So has a glTF file, which is known
/// by its "asset".
uint32_t judge_content(std::string_view text) {
    const Json document = Json::parse(text, {}, "SCN001");
    if (document.find("nodes") == nullptr || document.find("asset") != nullptr) {
        return 0;
    }
    return draws_something(document, "nodes") ? SCONCE_ACCEPT : SCONCE_ACCEPT_IF_ASKED;
}

uint32_t accepts(void* /*self*/, const sconce_source* given) {
    try {
        const sconce_source source = read_sized(given, "source");
        // A shader graph has "nodes" as well.
        if (has_extension(path_of(source), ".shader")) {
            return 0;
        }
        return has_extension(path_of(source), ".scene") ? SCONCE_ACCEPT
                                                        : judge_content(contents_as_text(source));
    } catch (const std::exception&) {
        return 0;
    }
}

size_t count_nodes(const std::vector<Json>& nodes) {
    size_t count = nodes.size();
    for (const Json& node : nodes) {
        if (const Json* children = node.find("children", Json::Type::array)) {
            count += count_nodes(children->items());
        }
    }
    return count;
}

/// Declares all that loading a scene asks for. A reference of the wrong shape is reported,
/// and the rest of the scene is still of use.
class Referrer {
public:
    Referrer(Context context, const Cookery& cookery, const Catalog& catalog)
        : _context(context), _cookery(cookery), _catalog(catalog) {}

    void refer_from(const Json& document) {
        const std::vector<Json>& nodes = document.at("nodes").items();
        each_node(nodes, [&](const Json& node) { offer_targets(node); });
        each_node(nodes, [&](const Json& node) { refer_from_node(node); });
    }

private:
    template <class Visit>
    void each_node(const std::vector<Json>& nodes, const Visit& visit) const {
        for (const Json& node : nodes) {
            visit(node);
            if (const Json* children = node.find("children", Json::Type::array)) {
                each_node(children->items(), visit);
            }
        }
    }

    template <class Visit>
    void each_field(const Json& node, const Visit& visit) const {
        const Json* components = node.find("components", Json::Type::object);
        for (const Json& component :
             components != nullptr ? components->members() : std::span<const Json>()) {
            const ComponentType* type = _catalog.find(component.key());
            if (type == nullptr || !component.is(Json::Type::object)) {
                continue;
            }
            for (const Json& value : component.members()) {
                const Field* field = type->find(value.key());
                if (field != nullptr && !value.is(Json::Type::null)) {
                    visit(*field, value);
                }
            }
        }
    }

    template <class Step>
    void attempt(const Step& step) const {
        try {
            step();
        } catch (Error& error) {
            error.problem().code = "SCN002";
            _context.report(error.problem());
        }
    }

    void offer_targets(const Json& node) {
        each_field(node, [&](const Field& field, const Json& value) {
            if (field.type == SCONCE_FIELD_TARGET && value.is(Json::Type::string) &&
                _targets.insert(value.string()).second) {
                _cookery.offer("texture", value.string());
            }
        });
    }

    void refer_from_node(const Json& node) {
        each_field(node, [&](const Field& field, const Json& value) {
            attempt([&] { refer_from(field, value); });
        });

        const Json* instance = node.is(Json::Type::object) ? node.find("instance") : nullptr;
        if (instance != nullptr && !instance->is(Json::Type::null)) {
            attempt([&] { refer("scene", *instance); });
        }

        const Json* components = node.find("components", Json::Type::object);
        const Json* post = components != nullptr ? components->find(post_component) : nullptr;
        const Json* effects = post != nullptr ? post->find("effects", Json::Type::array) : nullptr;
        for (const Json& effect : effects != nullptr ? effects->items() : std::span<const Json>()) {
            attempt([&] { refer_to_material(effect.at("effect")); });
        }
    }

    void refer_from(const Field& field, const Json& value) {
        const bool is_target = value.is(Json::Type::string) && _targets.contains(value.string());
        if (field.type == SCONCE_FIELD_TEXTURE && !is_target) {
            refer("texture", value, field.role);
        } else if (field.type == SCONCE_FIELD_MATERIAL) {
            refer_to_material(value);
        } else if (field.type == SCONCE_FIELD_MATERIAL_LIST) {
            for (const Json& item : value.items()) {
                if (!item.is(Json::Type::null)) {
                    attempt([&] { refer_to_material(item); });
                }
            }
        } else if (field.type == SCONCE_FIELD_ASSET) {
            refer(field.kind, value);
        } else if (field.type == SCONCE_FIELD_FRAME_LIST) {
            for (const Json& item : value.items()) {
                if (!frame_name_of(item)) {
                    refer("texture", item, field.role);
                }
            }
        }
    }

    void refer_to_material(const Json& value) {
        if (is_material_in_place(value)) {
            if (_in_place.insert(value.dump()).second) {
                refer_from_material(_cookery, value);
            }
            return;
        }

        // A shader may stand for its material, and an id does not say which it names.
        const Reference reference = Reference::parse(value.reference());
        const auto found = reference.has_id ? _cookery.find(reference.whole()) : std::nullopt;
        const std::string_view path = found ? found->path : reference.path;
        const bool shader = has_extension(path, ".glsl") || has_extension(path, ".shader");
        refer(shader ? "shader" : "material", value);
    }

    void refer(const char* kind, const Json& value, uint32_t role = SCONCE_ROLE_COLOR) const {
        _cookery.refer(
            {.kind = kind, .reference = value.reference(), .role = role, .origin = value.origin()});
    }

    Context _context;
    const Cookery& _cookery;
    const Catalog& _catalog;
    std::set<std::string> _targets;
    std::set<std::string> _in_place;
};

} // namespace

sconce_importer Importer::table() {
    return {.self = this,
            .kind = "scene",
            .accepts = accepts,
            .cook = method<&Importer::cook>,
            .describe = method<&Importer::describe>,
            .fingerprint = method<&Importer::fingerprint>};
}

void Importer::cook(const sconce_source* given, sconce_writer out) const {
    const sconce_source source = read_sized(given, "source");
    const Cookery cookery(source);
    if (!cookery.in_project()) {
        write(out, contents_as_text(source));
        return;
    }

    Catalog catalog(context());
    catalog.refresh();
    Referrer(context(), cookery, catalog)
        .refer_from(parse_scene(contents_as_text(source), path_of(source)));
    write(out, without_carriage_returns(contents_as_text(source)));
}

/// Which of a scene's values are references depends on the components that there are.
void Importer::fingerprint(sconce_writer out) const {
    Catalog catalog(context());
    catalog.refresh();
    for (const std::string_view name : catalog.names()) {
        for (const Field& field : catalog.find(name)->fields) {
            write(out, fmt::format("{}.{} {} {} {}\n", name, field.name, field.type, field.role,
                                   field.kind != nullptr ? field.kind : ""));
        }
    }
}

void Importer::describe(const sconce_source* source, sconce_writer out) const {
    const sconce_source given = read_sized(source, "source");
    const Json document = parse_scene(contents_as_text(given), path_of(given));
    write(out, Json::object({{"nodes", count_nodes(document.at("nodes").items())}}).dump());
}

} // namespace sconce::scene
