#include "game.hpp"

#include <sconce/cpp/instances.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/node_data.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sconce::platformer {
namespace {

/// Calls `visit(const sconce_instance&, const Data&)` for each node with the component.
template <class Data, class Visit>
void each_node(Context context, sconce_scene scene, const char* component, const Visit& visit) {
    auto run = [&](const sconce_extraction& found) {
        return context.guard([&] { each_instance<Data>(found, visit); });
    };
    const auto& scenes = context.require<sconce_scenes>();
    check(scenes.visit(
        scenes.self, scene, component,
        [](void* with, const sconce_extraction* found) {
            return (*static_cast<decltype(run)*>(with))(*found);
        },
        &run));
}

} // namespace

Game::Game(Context context, sconce_scene scene) : _scenes(context.require<sconce_scenes>()) {
    sconce_node hero{};
    each_node<Runner>(context, scene, "Runner", [&](const sconce_instance& at, const Runner& data) {
        hero = at.node;
        _runner = data;
    });
    const auto& nodes = context.require<sconce_node_data>();
    sconce_list tag;
    _has_flipbook = hero.id != 0 &&
                    nodes.read(nodes.self, hero, "Flipbook", "tag", &tag, sizeof tag) == SCONCE_OK;
    each_node<Body>(context, scene, "Body", [&](const sconce_instance& at, const Body& data) {
        const Placement start{{at.world[4], at.world[5]}, std::atan2(-at.world[2], at.world[3])};
        _pieces.push_back({puppet_of(at.node), data, start});
    });
    each_node<Trigger>(context, scene, "Trigger", [&](const sconce_instance& at, Trigger data) {
        _zones.push_back({at.node, data, {at.world[4], at.world[5]}});
    });

    _hero = std::find_if(_pieces.begin(), _pieces.end(),
                         [&](const Piece& piece) { return piece.puppet.node.id == hero.id; }) -
            _pieces.begin();
    check(_hero < _pieces.size() ? SCONCE_OK : SCONCE_NOT_FOUND);
    if (_runner.camera.id != 0) {
        _camera = puppet_of(_runner.camera);
        _camera_start = position_of(_runner.camera);
    }
    restart();
}

Point Game::position_of(sconce_node node) const {
    float matrix[16];
    check(_scenes.world_matrix(_scenes.self, node, matrix));
    return {matrix[12], matrix[13]};
}

Game::Puppet Game::puppet_of(sconce_node node) const {
    const auto read = [&](const char* property, float* lanes) {
        std::string text;
        check(_scenes.get(_scenes.self, node, property, append_to(text)));
        const Json value = Json::parse(text, {}, "SCN002");
        value.reals({lanes, value.items().size()});
    };

    Puppet puppet{.node = node};
    read("position", puppet.pose.position);
    read("scale", puppet.pose.scale);
    const Point world = position_of(node);
    puppet.parent = {world.x - puppet.pose.position[0], world.y - puppet.pose.position[1]};
    return puppet;
}

void Game::move(Puppet& puppet, Placement placement, bool leap) const {
    const sconce_pose before = puppet.pose;
    sconce_pose& pose = puppet.pose;
    pose.position[0] = placement.position.x - puppet.parent.x;
    pose.position[1] = placement.position.y - puppet.parent.y;
    pose.rotation[2] = std::sin(placement.angle / 2);
    pose.rotation[3] = std::cos(placement.angle / 2);

    check(_scenes.set_poses(_scenes.self, &puppet.node, &pose, 1, sizeof pose));
    check(_scenes.set_previous_poses(_scenes.self, &puppet.node, leap ? &pose : &before, 1,
                                     sizeof pose));
}

void Game::set(sconce_node node, const char* property, const char* json) const {
    if (node.id != 0) {
        check(_scenes.set(_scenes.self, node, property, json));
    }
}

void Game::restart() {
    _physics.emplace(gravity);
    for (Piece& piece : _pieces) {
        if (piece.body.motion == Motion::driven) {
            piece.start.position = position_of(piece.puppet.node);
        } else if (piece.body.motion != Motion::fixed) {
            move(piece.puppet, piece.start, true);
        }
        _physics->add(piece.body.motion, piece.body.size, piece.start);
    }
    for (Zone& zone : _zones) {
        if (std::exchange(zone.taken, false)) {
            set(zone.node, "enabled", "true");
        }
    }

    _checkpoint = _pieces[_hero].start.position;
    _finished = false;
    set(_runner.ending, "enabled", "false");
    show_score();
}

void Game::take(const sconce_event& event) {
    if (event.type == SCONCE_EVENT_KEY) {
        _controls.take(event.code, event.pressed != 0);
        if (event.code == SCONCE_KEY_ENTER && event.pressed != 0) {
            restart();
        }
    }
}

void Game::step() {
    drive_bodies();
    _physics->step(step_seconds);
    show_runner();
    show_bodies();
    touch_zones();
    follow_runner();
}

void Game::drive_bodies() {
    for (size_t body = 0; body < _pieces.size(); ++body) {
        if (_pieces[body].body.motion == Motion::driven) {
            const Point from = _physics->placement(body).position;
            const Point to = position_of(_pieces[body].puppet.node);
            _physics->set_velocity(
                body, {(to.x - from.x) / step_seconds, (to.y - from.y) / step_seconds});
        }
    }

    Controls let_go;
    Controls& controls = _finished ? let_go : _controls;
    _physics->set_velocity(
        _hero, controls.steer(_runner, _physics->velocity(_hero), _physics->ground_under(_hero)));
}

void Game::show_bodies() {
    for (size_t body = 0; body < _pieces.size(); ++body) {
        Piece& piece = _pieces[body];
        if (piece.body.motion == Motion::loose || piece.body.motion == Motion::upright) {
            const bool fallen = _physics->placement(body).position.y < _runner.lowest;
            if (fallen) {
                _physics->place(body, body == _hero ? Placement{_checkpoint} : piece.start);
            }
            move(piece.puppet, _physics->placement(body), fallen);
        }
    }
}

void Game::show_runner() {
    // Mirroring the node mirrors its normals, and takes its lantern along.
    Puppet& puppet = _pieces[_hero].puppet;
    const float direction = _finished ? 0 : _controls.direction();
    if (direction != 0) {
        puppet.pose.scale[0] = std::copysign(puppet.pose.scale[0], direction);
    }

    std::string_view tag = direction != 0 ? R"("run")" : R"("idle")";
    if (!_physics->ground_under(_hero)) {
        tag = _physics->velocity(_hero).y > 0 ? R"("jump")" : R"("fall")";
    }
    if (_has_flipbook && std::exchange(_tag, tag) != tag) {
        set(puppet.node, "Flipbook.tag", tag.data());
    }
}

void Game::touch_zones() {
    const Point at = _physics->placement(_hero).position;
    const Point size = _pieces[_hero].body.size;

    for (Zone& zone : _zones) {
        if (zone.taken || 2 * std::abs(at.x - zone.centre.x) > size.x + zone.trigger.size.x ||
            2 * std::abs(at.y - zone.centre.y) > size.y + zone.trigger.size.y) {
            continue;
        }
        if (zone.trigger.kind == Trigger::Kind::ember) {
            zone.taken = true;
            set(zone.node, "enabled", "false");
            show_score();
        } else if (zone.trigger.kind == Trigger::Kind::checkpoint) {
            _checkpoint = zone.centre;
        } else if (!std::exchange(_finished, true)) {
            set(_runner.ending, "enabled", "true");
        }
    }
}

void Game::show_score() const {
    int taken = 0;
    int all = 0;
    for (const Zone& zone : _zones) {
        taken += zone.taken ? 1 : 0;
        all += zone.trigger.kind == Trigger::Kind::ember ? 1 : 0;
    }
    const std::string text = '"' + std::to_string(taken) + " / " + std::to_string(all) + '"';
    set(_runner.score, "Text.text", text.c_str());
}

void Game::follow_runner() {
    constexpr float lead = 4;
    constexpr float catch_up = 0.08F; // Of the way, in each step.

    if (_camera.node.id != 0) {
        const float ahead = _physics->placement(_hero).position.x + lead - _camera_start.x;
        _scrolled += catch_up * (std::clamp(ahead, 0.0F, _runner.scroll) - _scrolled);
        move(_camera, {{_camera_start.x + _scrolled, _camera_start.y}}, false);
    }
}

} // namespace sconce::platformer
