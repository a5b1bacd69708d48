#include "gltf.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sconce::model_import {
namespace {

/// Nothing for one that has no target that is imported.
std::optional<Channel> read_channel(GltfFile& file, Accessors& accessors, const Model& model,
                                    const Json& given, std::span<const Json> samplers) {
    constexpr std::string_view paths[] = {"translation", "rotation", "scale", "weights"};
    constexpr std::string_view interpolations[] = {"STEP", "LINEAR", "CUBICSPLINE"};
    const Json& target = given.at("target");
    if (member(target, "node") == nullptr) {
        return std::nullopt;
    }

    const auto index = size_of(given, "sampler");
    if (index >= samplers.size()) {
        given.refuse(
            fmt::format("samplers[{}] is out of range: it has {}", index, samplers.size()));
    }
    const Json& sampler = samplers[index];
    Channel channel{file.index(target.at("node"), "nodes"),
                    static_cast<ClipProperty>(target.at("path").choice(paths))};
    if (const Json* interpolation = member(sampler, "interpolation")) {
        channel.interpolation =
            static_cast<ClipInterpolation>(interpolation->choice(interpolations));
    }

    const bool morphs = channel.property == ClipProperty::weights;
    channel.lanes = channel.property == ClipProperty::rotation ? 4 : 3;
    channel.times = accessors.numbers(sampler.at("input"), 1).values;
    channel.values = accessors.numbers(sampler.at("output"), morphs ? 1 : channel.lanes).values;
    const Node& node = model.nodes[channel.node];
    channel.lanes = morphs ? static_cast<uint32_t>(node.weights.size()) : channel.lanes;
    if (channel.lanes == 0 || channel.times->empty()) {
        return std::nullopt;
    }

    const size_t needed = channel.times->size() * channel.lanes *
                          (channel.interpolation == ClipInterpolation::cubic ? 3 : 1);
    if (channel.values->size() != needed) {
        sampler.refuse(fmt::format("samplers[{}] needs {} numbers for its {} times, and has {}",
                                   index, needed, channel.times->size(), channel.values->size()));
    }
    file.source().spend((needed + channel.times->size()) * sizeof(float));
    if (!std::is_sorted(channel.times->begin(), channel.times->end())) {
        sampler.refuse(fmt::format("the times of samplers[{}] are not in order", index));
    }
    return channel;
}

/// The weights of a node with instances are those of its last children, which have its mesh.
void add_channel(Source& source, const Model& model, Channel channel, Animation& animation) {
    const Node& node = model.nodes[channel.node];
    if (channel.property != ClipProperty::weights || node.mesh) {
        animation.channels.push_back(std::move(channel));
        return;
    }

    const auto is_in_file = [&](size_t child) { return child < model.source_node_count; };
    const auto first = std::partition_point(node.children.begin(), node.children.end(), is_in_file);
    for (const size_t instance : std::span(first, node.children.end())) {
        source.spend(sizeof(Channel) + sizeof(ClipChannel));
        channel.node = instance;
        animation.channels.push_back(channel);
    }
}

} // namespace

std::vector<Animation> read_gltf_animations(GltfFile& file, Accessors& accessors,
                                            const Model& model) {
    std::vector<Animation> animations(file.list("animations").size());
    for (size_t place = 0; place < animations.size(); ++place) {
        file.with("animations", place, [&](const Json& given) {
            animations[place].name = name_of(given);
            for (const Json& channel : items_of(&given, "channels")) {
                if (std::optional<Channel> read = read_channel(file, accessors, model, channel,
                                                               items_of(&given, "samplers"))) {
                    add_channel(file.source(), model, std::move(*read), animations[place]);
                }
            }
        });
    }
    return animations;
}

} // namespace sconce::model_import
