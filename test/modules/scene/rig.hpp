/// A context with components and systems of the test's own, which record what they are given.
#pragma once

#include "support/folders.hpp"
#include "support/test_context.hpp"

#include <sconce/components.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/json.hpp>

#include <functional>
#include <map>

namespace sconce::test {

/// The data of every component here. Marker and Badge take turns by `order`, Glow has none, and
/// Eye is a camera whose zoom is `range` and which is active while `flag` is set.
struct Probe {
    sconce_list points{};
    sconce_list shades{};
    sconce_list indices{};
    int32_t count = 0;
    sconce_node target{};
    sconce_texture texture{};
    sconce_material material{};
    int32_t order = 0;
    uint32_t flag = 1;
    uint32_t mask = 0xffffffff;
    uint32_t mode = 1;
    float range = 5;
    float height = 1;
    std::array<float, 2> extent{1, 2};
    std::array<float, 4> area{0, 0, 1, 1};
    std::array<float, 4> tint{1, 1, 1, 1};
};

struct Seen {
    Probe data;
    std::array<float, 6> world{};
    uint32_t layers = 0;
    Origin origin;
    uint64_t given = 0;
    std::vector<uint32_t> overrides; ///< The mask, and a word for each of its bits.
};

class Rig {
public:
    Rig();
    ~Rig();

    /// Loads the text as "main.scene".
    void load(std::string_view text);
    /// The same, for the items of "nodes". They start on line 2.
    void load_nodes(std::string_view nodes);
    void load_file(const std::string& path);
    /// Returns the text that was written.
    std::string save(std::string_view name = "saved.scene") const;

    sconce_node add(const char* name, sconce_node parent = {}) const;
    [[nodiscard]] sconce_node node(const char* reference) const;
    sconce_status set(sconce_node node, const char* property, const std::string& json) const;
    [[nodiscard]] std::string get(sconce_node node, const char* property) const;

    void set_time(double seconds) const;
    sconce_status animate(sconce_node node, const std::string& json) const;
    sconce_status tween(sconce_node node, const char* property, const sconce_tween& tween) const;
    /// Writes a file, and reloads until that has been swapped in or something has been reported.
    std::vector<Problem> edit(std::string_view name, std::string_view text);

    /// Fills `runs` and `seen` anew.
    sconce_status draw(const sconce_scene_draw& options = {});
    /// Draws, and gives the paths of the nodes that came to a system, with spaces between.
    std::string drawn();

    /// The codes that were reported, apart from those about the missing camera.
    std::string take_codes();

    std::string runs;                 ///< As in "Glow() Marker(A B) Badge(C) ".
    std::map<std::string, Seen> seen; ///< By node path.
    /// Replaces the recording, where it is set.
    std::function<sconce_status(std::string_view, const sconce_extraction&)> on_extract;

private:
    struct Contribution {
        Rig* rig = nullptr;
        sconce_component component;
        sconce_system system{};
    };

    static sconce_status extract(void* self, const sconce_extraction* extraction);

    std::array<Contribution, 4> _contributions;
    std::string _paths;

public:
    Scratch folder;
    TestContext test;
    const sconce_scenes& scenes = test.service<sconce_scenes>();
    const sconce_views& views = test.service<sconce_views>();
    Owned<sconce_scene> scene = own(scenes, scenes.create, scenes.destroy);
    Owned<sconce_view> view = own(views, views.create, views.destroy, 64U, 32U);
};

} // namespace sconce::test
