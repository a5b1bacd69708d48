#include "animators.hpp"

#include "clip_sampling.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/instances.hpp>
#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

namespace sconce::render3d::scenes {
namespace {

/// By name, or else by number.
const Clip& choose_clip(const ClipsArtifact& clips, std::string_view name) {
    std::vector<std::string_view> names;
    names.reserve(clips.clips.size());
    for (const Clip& clip : clips.clips) {
        if (name.empty() || names.emplace_back(clips.text_of(clip.name)) == name) {
            return clip;
        }
    }
    for (size_t index = 0; index < names.size(); ++index) {
        if (std::to_string(index) == name) {
            return clips.clips[index];
        }
    }
    fail({.code = "MDL042",
          .message = fmt::format("the model has no clip '{}', so it stays at rest", name),
          .fix = suggest_name(name, names)});
}

} // namespace

void Morphs::clear() {
    _runs.clear();
    _weights.clear();
}

float* Morphs::add(sconce_node node, size_t count) {
    _runs.push_back({node.id, _weights.size(), count});
    _weights.resize(_weights.size() + count);
    return _weights.data() + _runs.back().first;
}

void Morphs::sort() {
    std::sort(_runs.begin(), _runs.end());
}

std::span<const float> Morphs::find(sconce_node node) const {
    const auto run = std::lower_bound(_runs.begin(), _runs.end(), Run{node.id});
    return run != _runs.end() && run->node == node.id
               ? std::span(_weights).subspan(run->first, run->count)
               : std::span<const float>();
}

Animators::Animators(Context context)
    : Provider(context), _assets(context.require<sconce_assets>()), _notes(context),
      _system{.flags = SCONCE_SYSTEM_3D,
              .self = this,
              .component = animator_component.name,
              .forget = method<&Animators::forget>,
              .pose = method<&Animators::pose>},
      _reloader{.self = this,
                .prepare = [](void*, sconce_asset, const sconce_asset_info*) -> sconce_status {
                    return SCONCE_OK;
                },
                .commit = method<&Animators::count_reload>,
                .discard = [](void*) -> sconce_status { return SCONCE_OK; }} {
    context.contribute(_system);
    context.contribute(_reloader);
}

const Morphs* Animators::morphs_of(sconce_scene scene) const {
    const auto found = _morphs.find(scene.id);
    return found != _morphs.end() ? &found->second : nullptr;
}

void Animators::pose(const sconce_extraction* extraction) {
    _notes.grow_older();
    if (morphs_of(extraction->scene) != nullptr) {
        _morphs[extraction->scene.id].clear();
    }

    each_instance<Animator>(*extraction,
                            [&](const sconce_instance& instance, const Animator& data) {
                                const Binding& binding = binding_of(*extraction, instance, data);
                                if (binding.clip != nullptr) {
                                    play(*extraction, binding,
                                         time_in_clip(data.time + data.speed * extraction->time,
                                                      binding.clip->duration, data.loop != 0));
                                }
                            });

    if (morphs_of(extraction->scene) != nullptr) {
        _morphs[extraction->scene.id].sort();
    }
}

const Animators::Binding& Animators::binding_of(const sconce_extraction& extraction,
                                                const sconce_instance& instance,
                                                const Animator& animator) {
    const auto* clips = static_cast<const Clips*>(
        extraction.instanced_component(extraction.self, instance.node, clips_component.name));
    const sconce_asset source = clips != nullptr ? clips->source : sconce_asset{};
    const std::string_view name(static_cast<const char*>(animator.clip.items), animator.clip.count);

    Binding& binding = _notes.extra(instance.node);
    if (binding.revision == extraction.revision && binding.reloads == _reloads &&
        binding.source.id == source.id && binding.name == name) {
        return binding;
    }

    if (binding.name != name) {
        _notes.mend(instance.node);
    }
    binding = {extraction.revision, _reloads, source, std::string(name)};
    try {
        bind(extraction, instance.node, binding);
        _notes.mend(instance.node);
    } catch (Error& error) {
        error.problem().origin = Origin::from(instance.origin);
        _notes.raise(instance.node, source.id == 0 ? "no clips" : "no such clip",
                     [&] { return error.problem(); });
    }
    return binding;
}

void Animators::bind(const sconce_extraction& extraction, sconce_node node,
                     Binding& binding) const {
    if (binding.source.id == 0) {
        fail({.code = "MDL043",
              .message = "the Animator has nothing to play: its node instances no model's "
                         "hierarchy, or one with no animations",
              .severity = SCONCE_WARNING});
    }

    sconce_asset_info info;
    check(_assets.describe(_assets.self, binding.source, &info));
    binding.clips = read_clips_artifact(contents_as_bytes(info), info.name, "MDL044");
    const Clip& clip = choose_clip(binding.clips, binding.name);

    // A host may have removed a node, and the glTF scene need not hold every animated one.
    binding.nodes.reserve(clip.channel_count);
    for (const ClipChannel& channel : binding.clips.channels_of(clip)) {
        const std::string id(binding.clips.text_of(channel.node));
        binding.nodes.push_back(extraction.find(extraction.self, node, id.c_str(), 1));
    }
    binding.clip = &clip;
}

void Animators::play(const sconce_extraction& extraction, const Binding& binding, double time) {
    const sconce_node* next = binding.nodes.data();
    for (const ClipChannel& channel : binding.clips.channels_of(*binding.clip)) {
        const sconce_node node = *next++;
        sconce_pose pose;
        const auto give = [&](uint32_t part, float* lanes) {
            sample_channel(binding.clips, channel, time, lanes);
            extraction.pose(extraction.self, node, part, &pose);
        };

        switch (channel.property) {
        case ClipProperty::position:
            give(SCONCE_POSE_POSITION, pose.position);
            break;
        case ClipProperty::rotation:
            give(SCONCE_POSE_ROTATION, pose.rotation);
            break;
        case ClipProperty::scale:
            give(SCONCE_POSE_SCALE, pose.scale);
            break;
        case ClipProperty::weights:
            sample_channel(binding.clips, channel, time,
                           _morphs[extraction.scene.id].add(node, channel.lanes));
            break;
        }
    }
}

} // namespace sconce::render3d::scenes
