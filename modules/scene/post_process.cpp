#include "post_process.hpp"

#include "object_text.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

#include <set>

namespace sconce::scene {
namespace {

constexpr std::string_view post_members[] = {"effects"};
constexpr std::string_view effect_members[] = {"effect", "key", "parameters"};

void settle_effect(const Node& node, Effect& effect, Occasion occasion) {
    if (!effect.material) {
        return;
    }
    settle(node, effect.values, effect_recipient(node, effect), occasion);

    const Scene& scene = *node.scene;
    const Origin written = effect.written->at("effect").origin();
    const Origin origin = written.file.empty() ? scene.origin_of(node) : written;
    const bool loaded = effect.material->status == SCONCE_OK;
    effect.usable =
        loaded && scene.resources->is_effect(*effect.material, scene.materials_revision, origin);
    if (loaded && !effect.usable) {
        complain(node,
                 {.code = "SCN016",
                  .message = fmt::format(
                      "the effect '{}' is left out: its shader is not for the domain 'post'",
                      effect.key),
                  .fix = "Name a shader that has `#pragma domain post`."},
                 origin, occasion);
    }
}

void read_effect(const Node& node, Effect& effect, std::set<std::string>& keys,
                 std::string_view text, Occasion occasion) {
    const Json& object = *effect.written;
    object.warn_of_unknown(node.scene->context(), effect_members, "SCN003", node.path);

    const Json* key = object.find("key");
    effect.key = key != nullptr ? key->string() : effect.key;
    if (effect.key.empty() || !keys.insert(effect.key).second) {
        (key != nullptr ? *key : object)
            .refuse(fmt::format("the key '{}' is empty, or an earlier effect's", effect.key),
                    "Give each effect a key of its own.");
    }

    if (const Json* parameters = object.find("parameters")) {
        for (const Json& member : parameters->members()) {
            effect.values.push_back(entry_from(member, occasion));
        }
    }

    Scene& scene = *node.scene;
    effect.material =
        scene.resources->material(request_for(node, object.at("effect"), text, occasion));
    scene.account_for(*effect.material, occasion);
}

std::string effect_text(const Effect& effect, const Rebaser* rebaser) {
    Json object = *effect.written;
    Json* material = object.is(Json::Type::object) ? object.find("effect") : nullptr;
    if (material != nullptr && rebaser != nullptr) {
        rebaser->rebase_material(*material);
    }

    const bool has_values = std::any_of(effect.values.begin(), effect.values.end(),
                                        [](const Entry& entry) { return entry.authored(); });
    if (effect.material && has_values) {
        object.set("parameters", Json::parse(entries_text(effect.values), {}, "SCN010"));
    }
    return object.dump();
}

} // namespace

PostProcess read_post_process(const Node& node, const Json& object, std::string_view text,
                              Occasion occasion) {
    PostProcess post;
    const Json* effects = object.find("effects");
    const std::span<const Json> items =
        effects != nullptr ? effects->items() : std::span<const Json>();

    object.warn_of_unknown(node.scene->context(), post_members, "SCN003", node.path);
    for (const Json& member : object.members()) {
        if (&member != effects) {
            post.extras.push_back({member.key(), member.dump()});
        }
    }

    std::set<std::string> keys;
    for (const Json& item : items) {
        Effect effect{.key = std::to_string(post.effects.size()),
                      .written = std::make_shared<const Json>(item)};
        try {
            read_effect(node, effect, keys, text, occasion);
        } catch (Error& error) {
            error.problem().code = "SCN016";
            complain(node, error.problem(), error.problem().origin, occasion);
        }
        settle_effect(node, effect, occasion);
        post.effects.push_back(std::move(effect));
    }
    return post;
}

Recipient effect_recipient(const Node& node, const Effect& effect) {
    Recipient recipient{.failed = !effect.material};
    recipient.add(*node.scene, effect.material.get());
    return recipient;
}

void settle_effects(Node& node, Occasion occasion) {
    for (Effect& effect : node.effects()) {
        settle_effect(node, effect, occasion);
    }
}

EffectPath find_effect(const Node& node, std::string_view path) {
    const size_t stop = path.rfind('.');
    const std::string_view key = path.substr(0, stop);

    std::vector<std::string_view> keys;
    for (const Effect& effect : node.effects()) {
        if (effect.key == key && stop != std::string_view::npos) {
            return {keys.size(), path.substr(stop + 1)};
        }
        keys.emplace_back(effect.key);
    }

    const bool whole = stop != std::string_view::npos;
    fail({.code = "SCN006",
          .message = whole ? fmt::format("the node has no effect with the key '{}'", key)
                           : fmt::format("'PostProcess.{}' names no parameter of an effect", path),
          .fix = whole && !keys.empty()
                     ? suggest_name(key, keys)
                     : "Write PostProcess.<key>.<Parameter>, for an effect that the node has.",
          .origin = node.scene->origin_of(node),
          .status = SCONCE_NOT_FOUND});
}

std::string post_process_text(const PostProcess& post, const Rebaser* rebaser) {
    std::string effects = "[";
    for (const Effect& effect : post.effects) {
        effects.append(effect_text(effect, rebaser)).append(", ");
    }
    close(effects, ']');

    std::string out = "{";
    add_member(out, "effects", effects);
    for (const Written& extra : post.extras) {
        add_member(out, extra.name, extra.text);
    }
    close(out, '}');
    return out;
}

} // namespace sconce::scene
