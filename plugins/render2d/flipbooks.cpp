#include "flipbooks.hpp"

#include <sconce/cpp/instances.hpp>

#include <algorithm>

namespace sconce::render2d {
namespace {

constexpr double default_fps = 12;

/// A time that is meant to be the start of a frame may have been rounded down.
constexpr double slack_seconds = 1e-5;

std::span<const sconce_frame_choice> choices_of(const Flipbook& data) {
    return {static_cast<const sconce_frame_choice*>(data.frames.items), data.frames.count};
}

std::string_view name_of(const sconce_frame_choice& choice) {
    return choice.name != nullptr ? choice.name : "";
}

/// A sheet gives milliseconds, which a `float` does not hold exactly; over an hour that would show.
double duration_of(float seconds) {
    return seconds > 0 ? std::max(std::round(seconds * 1e6), 1.0) / 1e6 : 1 / default_fps;
}

/// As `each_instance`, outside a frame.
template <class Data, class Visit>
void visit_scene(Context context, const sconce_scenes& scenes, sconce_scene scene,
                 const sconce_component& component, const Visit& visit) {
    auto guarded = [&](const sconce_extraction& extraction) {
        return context.guard([&] { each_instance<Data>(extraction, visit); });
    };
    const auto call = [](void* with, const sconce_extraction* extraction) {
        return (*static_cast<decltype(guarded)*>(with))(*extraction);
    };
    check(scenes.visit(scenes.self, scene, component.name, call, &guarded));
}

} // namespace

bool Flipbooks::Recipe::matches(const Flipbook& data) const {
    const auto choices = choices_of(data);
    return tag == text_of(data.tag) &&
           std::equal(frames.begin(), frames.end(), choices.begin(), choices.end(),
                      [](const auto& kept, const sconce_frame_choice& choice) {
                          return kept.first == choice.texture.id && kept.second == name_of(choice);
                      });
}

Flipbooks::Flipbooks(Context context)
    : Provider(context), _textures(context.require<sconce_textures>()),
      _sheets(context.require<sconce_sheets>()), _system{.self = this,
                                                         .component = flipbook_component.name,
                                                         .extract = method<&Flipbooks::extract>,
                                                         .forget = method<&Flipbooks::forget>},
      _watcher{.self = this, .changed = method<&Flipbooks::texture_changed>} {
    context.contribute(_system);
    context.contribute(_watcher);
    context.contribute(_check);
}

/// It has no order, so it comes before any sprite does.
void Flipbooks::extract(const sconce_extraction* extraction) {
    if (extraction->count == 0) {
        forget(extraction->scene);
        return;
    }

    Players& players = _by_scene[extraction->scene.id];
    for (auto& [node, player] : players) {
        player.data = nullptr;
    }
    each_instance<Flipbook>(*extraction,
                            [&](const sconce_instance& instance, const Flipbook& data) {
                                Player& player = players[instance.node.id];
                                player.data = &data;
                                player.origin = instance.origin;
                            });
    std::erase_if(players, [](const auto& each) { return each.second.data == nullptr; });

    _playing = &players;
    _time = extraction->time;
}

sconce_texture Flipbooks::first_frame(sconce_node node, sconce_texture own) const {
    for (const auto& [scene, players] : _by_scene) {
        const auto found = players.find(node.id);
        if (found != players.end() && !found->second.steps.empty()) {
            return found->second.steps.front().frame;
        }
    }
    return own;
}

void Flipbooks::forget(sconce_scene scene) {
    _playing = nullptr;
    _by_scene.erase(scene.id);
}

void Flipbooks::texture_changed(sconce_texture /*texture*/, uint32_t change, sconce_rect /*area*/) {
    _revision += change == SCONCE_TEXTURE_REPLACED ? 1 : 0;
}

/// A sprite with no texture is passed over, since a host may give it one.
void Flipbooks::check_scene(const sconce_scenes* scenes, sconce_scene scene) const {
    std::unordered_map<uint64_t, sconce_texture> sheets;
    visit_scene<Sprite>(context(), required(scenes, "scenes"), scene, sprite_component,
                        [&](const sconce_instance& instance, const Sprite& sprite) {
                            sheets[instance.node.id] = sprite.texture;
                        });
    visit_scene<Flipbook>(context(), *scenes, scene, flipbook_component,
                          [&](const sconce_instance& instance, const Flipbook& data) {
                              if (const sconce_texture sheet = sheets[instance.node.id];
                                  sheet.id != 0) {
                                  Player player{.data = &data, .origin = instance.origin};
                                  follow(player, sheet);
                              }
                          });
}

sconce_texture Flipbooks::frame_for(const sconce_instance& sprite, sconce_texture sheet) {
    const auto found = _playing->find(sprite.node.id);
    if (found == _playing->end()) {
        return sheet;
    }
    Player& player = found->second;
    follow(player, sheet);
    if (player.steps.empty()) {
        return sheet;
    }

    const Flipbook& data = *player.data;
    const auto count = static_cast<double>(player.steps.size());
    const bool evenly = !std::isnan(data.fps);
    const double length = evenly ? count / data.fps : player.steps.back().end;
    double time = _time - data.start + slack_seconds;
    time -= data.loop != 0 ? std::floor(time / length) * length : 0;

    if (evenly) {
        return player.steps[static_cast<size_t>(std::clamp(time * data.fps, 0.0, count - 1))].frame;
    }
    return std::partition_point(player.steps.begin(), player.steps.end() - 1,
                                [time](const Step& step) { return step.end <= time; })
        ->frame;
}

/// Makes the steps again if they are out of date. So a fault is reported once for each change.
void Flipbooks::follow(Player& player, sconce_texture sheet) const {
    const Flipbook& data = *player.data;
    const bool same_sheet = player.recipe.sheet == sheet.id && player.recipe.revision == _revision;
    if (same_sheet && player.recipe.matches(data)) {
        return;
    }

    player.recipe = {sheet.id, _revision, std::string(text_of(data.tag)), {}};
    for (const sconce_frame_choice& choice : choices_of(data)) {
        player.recipe.frames.emplace_back(choice.texture.id, name_of(choice));
    }

    // The old holds go last, as some may be on the same frames.
    const auto old = same_sheet ? decltype(player.held)() : std::exchange(player.held, {});
    player.steps.clear();
    if (context().guard([&] { list_steps(player, sheet); }) != SCONCE_OK) {
        player.steps.clear();
    }
}

void Flipbooks::list_steps(Player& player, sconce_texture sheet) const {
    const auto add_step = [&player](sconce_texture frame, float seconds) {
        const double start = player.steps.empty() ? 0 : player.steps.back().end;
        player.steps.push_back({frame, start + duration_of(seconds)});
    };
    const auto add_from_sheet = [&](auto find, auto... arguments) {
        float seconds = 0;
        sconce_texture frame{};
        check(find(_sheets.self, sheet, arguments..., &seconds, &frame));
        player.held[frame.id] = Owned(_textures.self, _textures.release, frame);
        add_step(frame, seconds);
    };
    const auto give_up = [&](const char* reason) {
        fail({.code = "SCN025",
              .message = std::string("Flipbook has nothing to play: ") + reason,
              .origin = Origin::from(player.origin),
              .severity = SCONCE_WARNING});
    };

    const auto choices = choices_of(*player.data);
    const auto is_named = [](const sconce_frame_choice& each) { return each.texture.id == 0; };
    if (sheet.id == 0 &&
        (choices.empty() || std::any_of(choices.begin(), choices.end(), is_named))) {
        give_up("its sprite has no texture");
    }

    for (const sconce_frame_choice& choice : choices) {
        if (is_named(choice)) {
            add_from_sheet(_sheets.named, choice.name, player.origin);
        } else {
            add_step(choice.texture, 0);
        }
    }
    if (choices.empty()) {
        const char* tag = player.recipe.tag.c_str();
        uint32_t length = 0;
        check(_sheets.length(_sheets.self, sheet, tag, player.origin, &length));
        for (uint32_t index = 0; index < length; ++index) {
            add_from_sheet(_sheets.step, tag, index);
        }
    }
    if (player.steps.empty()) {
        give_up("its sprite's texture has no frames");
    }
}

} // namespace sconce::render2d
