#include "field_parts.hpp"

#include "scene.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

namespace sconce::scene {
namespace {

constexpr std::array<std::string_view, 2> part_members = {"node", "key"};

} // namespace

std::shared_ptr<const void> read_part_field(Component& component, const Field& field,
                                            const Json& value) {
    if (value.is(Json::Type::null)) {
        component.store(field, sconce_part{});
        return nullptr;
    }
    for (const Json& member : value.members()) {
        if (std::count(part_members.begin(), part_members.end(), member.key()) == 0) {
            member.refuse(fmt::format("'{}' has no member '{}'", field.name, member.key()),
                          suggest_name(member.key(), part_members));
        }
    }

    const Json* node = value.find("node");
    const auto text = std::make_shared<const std::pair<std::string, std::string>>(
        node != nullptr ? node->string() : "", value.at("key").string());
    component.store(field, sconce_part{{}, text->first.c_str(), text->second.c_str()});
    return text;
}

void resolve_parts(const Node& node, Component& component) {
    for (const Setting& setting : component.settings) {
        if (setting.field == nullptr || setting.field->type != SCONCE_FIELD_PART ||
            !setting.items) {
            continue;
        }

        auto part = component.load<sconce_part>(*setting.field);
        const Node* found = *part.reference == '\0'
                                ? &node
                                : node.scene->index().find(part.reference, node.document->scope);
        part.node = found != nullptr ? found->handle : sconce_node{};
        component.store(*setting.field, part);
    }
}

} // namespace sconce::scene
