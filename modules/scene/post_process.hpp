/// `PostProcess`: the effects that run over a camera's picture.
#pragma once

#include "entries.hpp"
#include "rebaser.hpp"

namespace sconce::scene {

inline constexpr std::string_view post_component = "PostProcess";

/// Fails where `object` has no list of effects. An effect in error fails a call; from a file it is
/// reported and kept. `text` is what `object` was parsed from.
PostProcess read_post_process(const Node& node, const Json& object, std::string_view text,
                              Occasion occasion);

Recipient effect_recipient(const Node& node, const Effect& effect);
/// Works out which of the node's effects are usable, and which of their values active.
void settle_effects(Node& node, Occasion occasion);

struct EffectPath {
    size_t effect = 0;
    std::string_view parameter;
};

/// Follows "<key>.<Parameter>". Fails where the node has no such effect.
EffectPath find_effect(const Node& node, std::string_view path);

/// As JSON. `rebaser` may be null.
std::string post_process_text(const PostProcess& post, const Rebaser* rebaser);

} // namespace sconce::scene
