#include "rig.hpp"

#include <sconce/assets.h>
#include <sconce/cpp/instances.hpp>
#include <sconce/cpp/writer.hpp>

#include <bit>
#include <chrono>
#include <cmath>
#include <thread>

namespace sconce::test {
namespace {

constexpr Probe defaults;
constexpr const char* modes[] = {"slow", "fast", nullptr};

constexpr sconce_field fields[] = {
    {"target", "", SCONCE_FIELD_NODE, offsetof(Probe, target)},
    {"texture", "", SCONCE_FIELD_TEXTURE, offsetof(Probe, texture)},
    {"material", "", SCONCE_FIELD_MATERIAL, offsetof(Probe, material)},
    {"flag", "", SCONCE_FIELD_BOOL, offsetof(Probe, flag)},
    {"mask", "", SCONCE_FIELD_MASK, offsetof(Probe, mask)},
    {"mode", "", SCONCE_FIELD_CHOICE, offsetof(Probe, mode), SCONCE_FIELD_OPTIONAL, 0, modes},
    {"range", "", SCONCE_FIELD_FLOAT, offsetof(Probe, range)},
    {"height", "", SCONCE_FIELD_FLOAT, offsetof(Probe, height)},
    {"extent", "", SCONCE_FIELD_VEC2, offsetof(Probe, extent), SCONCE_FIELD_OPTIONAL},
    {"area", "", SCONCE_FIELD_VEC4, offsetof(Probe, area)},
    {"tint", "", SCONCE_FIELD_COLOR, offsetof(Probe, tint)},
    {"points", "", SCONCE_FIELD_VEC2_LIST, offsetof(Probe, points)},
    {"shades", "", SCONCE_FIELD_COLOR_LIST, offsetof(Probe, shades)},
    {"indices", "", SCONCE_FIELD_INDEX_LIST, offsetof(Probe, indices)},
    {"count", "", SCONCE_FIELD_INT, offsetof(Probe, count)},
    {"order", "", SCONCE_FIELD_INT, offsetof(Probe, order), SCONCE_FIELD_ORDER},
};

const char* check_probe(const void* data, const char** field) {
    const auto& probe = *static_cast<const Probe*>(data);
    *field = probe.range <= 0 ? "range" : "height";
    return probe.range <= 0 || probe.height <= 0 ? "must be above 0" : nullptr;
}

sconce_status place_eye(void* /*self*/, const sconce_instance* instance, sconce_camera* out,
                        uint32_t* active) {
    const auto& probe = *static_cast<const Probe*>(instance->data);
    out->x = instance->world[4];
    out->y = instance->world[5];
    out->rotation = std::atan2(instance->world[1], instance->world[0]);
    out->zoom = probe.range;
    std::copy(probe.tint.begin(), probe.tint.end(), out->clear);
    std::copy(probe.area.begin(), probe.area.end(), out->viewport);
    *active = probe.flag;
    return SCONCE_OK;
}

} // namespace

Rig::Rig() {
    const auto contribute = [this](Contribution& entry, const char* name) {
        const std::string_view kind = name;
        const uint32_t field_count = std::size(fields);
        entry = {this,
                 {.data_size = sizeof(Probe),
                  .name = name,
                  .defaults = &defaults,
                  .fields = fields,
                  .field_count = kind == "Glow" ? field_count - 1 : field_count,
                  .code = kind == "Glow" ? "TST001" : nullptr,
                  .check = check_probe},
                 {.self = &entry,
                  .component = name,
                  .extract = kind == "Eye" ? nullptr : extract,
                  .camera = kind == "Eye" ? place_eye : nullptr}};
        test.context().contribute(entry.component);
        test.context().contribute(entry.system);
    };

    size_t index = 0;
    for (const char* name : {"Marker", "Badge", "Glow", "Eye"}) {
        contribute(_contributions.at(index++), name);
    }
}

Rig::~Rig() {
    // Most scenes here have no camera, and that explains no failure.
    scene = {};
    for (const Problem& problem : test.take()) {
        if (problem.code != "SCN007") {
            test.context().report(problem);
        }
    }
}

sconce_status Rig::extract(void* self, const sconce_extraction* extraction) {
    const auto& entry = *static_cast<Contribution*>(self);
    Rig& rig = *entry.rig;
    if (rig.on_extract) {
        return rig.on_extract(entry.component.name, *extraction);
    }

    std::string run;
    each_instance<Probe>(*extraction, [&](const sconce_instance& instance, const Probe& data) {
        const std::string path = instance.origin->node;
        run.append(run.empty() ? "" : " ").append(path);
        rig._paths.append(rig._paths.empty() ? "" : " ").append(path);

        Seen& record = rig.seen[path];
        record = {data, {}, instance.layers, Origin::from(instance.origin), instance.given};
        if (instance.overrides != nullptr) {
            record.overrides.assign(instance.overrides,
                                    instance.overrides + 1 + std::popcount(*instance.overrides));
        }
        std::copy_n(instance.world, 6, record.world.begin());
    });
    rig.runs.append(entry.component.name).append("(").append(run).append(") ");
    return SCONCE_OK;
}

void Rig::load(std::string_view text) {
    load_file(folder.write("main.scene", text));
}

void Rig::load_nodes(std::string_view nodes) {
    load(std::string("{\"format\": 1, \"nodes\": [\n").append(nodes).append("]}"));
}

void Rig::load_file(const std::string& path) {
    scene = own(scenes, scenes.load, scenes.destroy, path.c_str());
}

std::string Rig::save(std::string_view name) const {
    const std::string path = folder.write(name, "");
    check(scenes.save(scenes.self, scene, path.c_str()));
    return contents_of(path);
}

sconce_node Rig::add(const char* name, sconce_node parent) const {
    sconce_node added{};
    check(scenes.add_node(scenes.self, scene, parent, name, &added));
    return added;
}

sconce_node Rig::node(const char* reference) const {
    sconce_node found{};
    check(scenes.find_node(scenes.self, scene, reference, &found));
    return found;
}

sconce_status Rig::set(sconce_node node, const char* property, const std::string& json) const {
    return scenes.set(scenes.self, node, property, json.c_str());
}

std::string Rig::get(sconce_node node, const char* property) const {
    std::string json;
    check(scenes.get(scenes.self, node, property, append_to(json)));
    return json;
}

void Rig::set_time(double seconds) const {
    check(scenes.set_time(scenes.self, scene, seconds));
}

sconce_status Rig::animate(sconce_node node, const std::string& json) const {
    return scenes.animate(scenes.self, node, json.c_str());
}

sconce_status Rig::tween(sconce_node node, const char* property, const sconce_tween& tween) const {
    return scenes.tween(scenes.self, node, property, &tween);
}

std::vector<Problem> Rig::edit(std::string_view name, std::string_view text) {
    const auto& assets = test.service<sconce_assets>();
    test.take();
    folder.write(name, text);

    for (int attempt = 0; attempt < 2000; ++attempt) {
        uint32_t swapped = 0;
        check(assets.reload(assets.self, &swapped));
        std::vector<Problem> problems = test.take();
        std::erase_if(problems,
                      [](const Problem& each) { return each.severity == SCONCE_CLEARED; });
        if (swapped > 0 || !problems.empty()) {
            return problems;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    throw std::runtime_error("the edit was never noticed");
}

sconce_status Rig::draw(const sconce_scene_draw& options) {
    runs.clear();
    seen.clear();
    _paths.clear();
    return scenes.draw(scenes.self, scene, view, &options);
}

std::string Rig::drawn() {
    check(draw());
    return _paths;
}

std::string Rig::take_codes() {
    std::string codes;
    for (const Problem& problem : test.take()) {
        if (problem.code != "SCN007") {
            codes.append(codes.empty() ? "" : " ").append(problem.code);
        }
    }
    return codes;
}

} // namespace sconce::test
