#include "puppet.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

glm::vec3 random_point(Random& random, float reach) {
    return {random.between(-reach, reach), random.between(-reach, reach),
            random.between(-reach, reach)};
}

glm::mat4 random_matrix(Random& random) {
    const glm::mat4 moved = glm::translate(glm::mat4(1), random_point(random, 1));
    const glm::mat4 turned = glm::rotate(moved, random.between(0, 6), random_point(random, 1));
    return glm::scale(turned, random_point(random, 1.5F));
}

/// Loose triangles in two slots, with a morph target and three joints.
struct Soup {
    static constexpr uint32_t triangles = 700;
    static constexpr uint32_t in_first_slot = 650;

    explicit Soup(Random& random) {
        glm::vec3 centre{};
        for (uint32_t vertex = 0; vertex < 3 * triangles; ++vertex) {
            centre = vertex % 3 == 0 ? random_point(random, 1) : centre;
            const float share = random.between(0, 1);
            positions.push_back(centre + random_point(random, 0.2F));
            offsets.push_back(random_point(random, 0.3F));
            joints.push_back({static_cast<uint16_t>(vertex / 3 % 3), 2, 0, 0});
            weights.emplace_back(share, 1 - share, 0, 0);
        }
    }

    [[nodiscard]] Mesh make(const Renderer3D& space) const {
        const sconce_mesh_part parts[] = {{0, 3 * in_first_slot},
                                          {3 * in_first_slot, 3 * (triangles - in_first_slot)}};
        return space.create_mesh({.vertex_count = 3 * triangles,
                                  .part_count = 2,
                                  .morph_count = 1,
                                  .positions = &positions[0].x,
                                  .joints = joints[0].data(),
                                  .weights = &weights[0].x,
                                  .parts = parts,
                                  .morph_positions = &offsets[0].x});
    }

    [[nodiscard]] glm::dvec3 place(const sconce_mesh_instance& instance, uint32_t vertex) const {
        const float weight = instance.weight_count > 0 ? instance.weights[0] : 0;
        const glm::vec4 rest(positions[vertex] + weight * offsets[vertex], 1);
        glm::vec4 posed = instance.joint_count > 0 ? glm::vec4(0) : rest;
        for (int lane = 0; lane < 4 && instance.joint_count > 0; ++lane) {
            posed += weights[vertex][lane] *
                     (glm::make_mat4(instance.joints + size_t{16} * joints[vertex][lane]) * rest);
        }
        return glm::make_mat4(instance.world) * posed;
    }

    /// The plain twin: solves for every triangle of every instance.
    [[nodiscard]] std::optional<sconce_hit> pick(Renderer3D::Instances instances,
                                                 const sconce_ray& ray) const {
        const glm::dvec3 direction = glm::normalize(glm::dvec3(glm::make_vec3(ray.direction)));
        std::optional<sconce_hit> nearest;
        for (uint32_t index = 0; index < instances.size() * triangles; ++index) {
            const sconce_mesh_instance& instance = instances[index / triangles];
            const uint32_t triangle = index % triangles;
            const glm::dvec3 a = place(instance, 3 * triangle);
            const glm::dmat3 system(place(instance, 3 * triangle + 1) - a,
                                    place(instance, 3 * triangle + 2) - a, -direction);
            const glm::vec3 solved =
                glm::inverse(system) * (glm::dvec3(glm::make_vec3(ray.origin)) - a);

            const bool mirrored = glm::determinant(glm::make_mat4(instance.world)) < 0;
            const bool shows = ray.flags != 0 || (glm::determinant(system) > 0) != mirrored;
            if (shows && std::min({solved.x, solved.y, solved.z, 1 - solved.x - solved.y}) >= 0 &&
                solved.z < (nearest ? nearest->distance : ray.reach)) {
                const uint32_t later = triangle / in_first_slot;
                nearest = {.instance = index / triangles,
                           .slot = 1 + later,
                           .triangle = triangle - later * in_first_slot,
                           .distance = solved.z};
            }
        }
        return nearest;
    }

    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> offsets;
    std::vector<std::array<uint16_t, 4>> joints;
    std::vector<glm::vec4> weights;
};

std::vector<float> summary_of(const std::optional<sconce_hit>& hit) {
    if (!hit) {
        return {};
    }
    return {static_cast<float>(hit->instance), static_cast<float>(hit->slot),
            static_cast<float>(hit->triangle), hit->distance};
}

std::vector<float> bounds_of(const Soup& soup, const sconce_mesh_instance& instance, uint32_t first,
                             uint32_t end) {
    glm::vec3 low(INFINITY);
    glm::vec3 high(-INFINITY);
    for (uint32_t vertex = 3 * first; vertex < 3 * end; ++vertex) {
        low = glm::min(low, glm::vec3(soup.place(instance, vertex)));
        high = glm::max(high, glm::vec3(soup.place(instance, vertex)));
    }
    return {low.x, low.y, low.z, high.x, high.y, high.z};
}

/// Needs no device.
struct Host : TestContext {
    Renderer3D space{context()};
};

} // namespace

TEST_CASE(
    "picking and bounds agree with a loop over all triangles, morphed, skinned and mirrored") {
    Random random(GENERATE(1, 2, 3));
    Host host;
    const Soup soup(random);
    const Mesh mesh = soup.make(host.space);
    const std::array joints{random_matrix(random), random_matrix(random), random_matrix(random)};
    const float weight = random.between(-2, 2);

    std::vector<sconce_mesh_instance> instances(4);
    for (uint32_t index = 0; index < 4; ++index) {
        instances[index] = {.mesh = mesh,
                            .joint_count = 3 * (index / 2),
                            .weight_count = index % 2,
                            .joints = glm::value_ptr(joints[0]),
                            .weights = &weight};
        std::copy_n(glm::value_ptr(random_matrix(random)), 16, instances[index].world);
        CHECK_THAT(listed(host.space.slots(instances[index]).at(1).bounds),
                   near(bounds_of(soup, instances[index], Soup::in_first_slot, Soup::triangles)));
        CHECK_THAT(listed(host.space.bounds({&instances[index], 1}).value_or(Bounds{})),
                   near(bounds_of(soup, instances[index], 0, Soup::triangles)));
    }

    int hits = 0;
    for (uint32_t round = 0; round < 100; ++round) {
        const glm::vec3 from = random_point(random, 3);
        const glm::vec3 along = random_point(random, 1) - from;
        const sconce_ray ray{.flags = round % 2,
                             .origin = {from.x, from.y, from.z},
                             .direction = {along.x, along.y, along.z},
                             .reach = random.between(2, 9)};
        const auto expected = soup.pick(instances, ray);
        CHECK_THAT(summary_of(host.space.pick(instances, ray)), near(summary_of(expected)));
        hits += expected ? 1 : 0;
    }
    CHECK(hits > 30);
    CHECK(host.take_codes().empty());
}

TEST_CASE("no ray slips through an edge or a corner of a closed mesh") {
    Host host;
    const Mesh cube = host.space.load_mesh("builtin:Cube");
    const sconce_mesh_instance instance{.mesh = cube};

    for (int step = 0; step < 125; ++step) {
        const glm::vec3 aim = (glm::vec3(step % 5, step / 5 % 5, step / 25) - 2.0F) / 4.0F;
        const sconce_ray ray{.flags = SCONCE_RAY_BOTH_SIDES, .direction = {aim.x, aim.y, aim.z}};
        CHECK((aim == glm::vec3(0) || host.space.pick({&instance, 1}, ray)));
    }
}

TEST_CASE("a mesh that is scaled flat is picked, and one on another layer or not finite is not") {
    Host host;
    const Mesh cube = host.space.load_mesh("builtin:Cube");
    std::vector<sconce_mesh_instance> instances(3, {.mesh = cube});
    instances[0].layers = 2;
    instances[1].world[12] = NAN;
    instances[2].world[10] = 0;

    const auto hit =
        host.space.pick(instances, {.origin = {0.1F, 0.2F, 3}, .layers = 1}).value_or(sconce_hit{});

    CHECK(hit.instance == 2);
    CHECK_THAT(listed(hit.point), near({0.1F, 0.2F, 0}));
    CHECK_FALSE(host.space.bounds(Renderer3D::Instances()));
    CHECK(host.take_codes().empty());
    CHECK_THROWS(host.space.pick(instances, {.direction = {0, 0, 0}}));
    CHECK(host.take_codes() == "PLG010");
}

TEST_CASE("a back is picked only where its material draws it") {
    Host host;
    const Mesh plane = host.space.load_mesh("builtin:Plane");
    const Material glass = host.space.load_material("builtin:Glass");
    const sconce_material materials[] = {glass};
    sconce_mesh_instance instance{.mesh = plane, .materials = materials};
    const sconce_ray from_below{.origin = {0.1F, -2, 0}, .direction = {0, 5, 0}};
    CHECK_FALSE(host.space.pick({&instance, 1}, from_below));

    instance.material_count = 1;
    const sconce_hit hit = host.space.pick({&instance, 1}, from_below).value_or(sconce_hit{});
    CHECK(hit.distance == 2);
    CHECK_THAT(listed(hit.normal), near({0, 1, 0}));
    CHECK(host.space.slots(instance).at(0).material.id == materials[0].id);
}

TEST_CASE("a screen point picks the node, triangle and point that are seen there") {
    Theatre theatre;
    const Scene scene = theatre.load(front_camera + R"({"instance": "puppet.gltf#hierarchy",
        "components": {"Animator": {"clip": "Bend", "time": 2, "loop": false}}})");
    scene.draw(theatre.view);
    const auto pick = [&](float x, float y) {
        return theatre.space.pick(scene, theatre.space.to_ray(theatre.view, {x, y}))
            .value_or(sconce_hit{});
    };

    const sconce_hit front = pick(17, 13);
    CHECK(front.node.id == scene.find("Slider").id);
    CHECK(front.slot == 1);
    CHECK(front.triangle == 1);
    CHECK_THAT(listed(front.point), near({0.25F, 0.75F, 0}));
    CHECK_THAT(listed(front.shares), near({0.25F, 0.25F, 0.5F}));

    CHECK(pick(17, 8).node.id == scene.find("Skin").id);
    CHECK(pick(20.5F, 14).node.id == scene.find("Blob").id);
    CHECK(pick(2, 2).node.id == 0);

    scene.set(scene.find("Slider"), "enabled", "false");
    CHECK(pick(17, 13).node.id == scene.find("Skin").id);
    CHECK(theatre.space.slots(scene, scene.find("Slider")).empty());
    CHECK(theatre.take_codes().empty());
}

TEST_CASE("a scene with no mesh has no bounds, no hit and no slot") {
    Theatre theatre;
    const Scene scene = theatre.load(R"({"name": "Empty"})");

    REQUIRE_FALSE(theatre.space.bounds(scene).has_value());
    CHECK_FALSE(theatre.space.pick(scene, sconce_ray{}).has_value());
    CHECK(theatre.space.slots(scene, scene.find("Empty")).empty());
    CHECK(theatre.take_codes().empty());
}

TEST_CASE("a flattened model lists a slot for each material, with bounds in the world") {
    Theatre theatre;
    const Scene scene = theatre.load(R"({"name": "All", "position": [10, 0, 0], "scale": [2, 2, 2],
                                         "components": {"MeshRenderer": {"mesh": "puppet.gltf"}}})");

    const std::vector<sconce_mesh_slot> slots = theatre.space.slots(scene, scene.find("All"));

    REQUIRE(slots.size() == 3);
    CHECK(slots[2].number == 3);
    CHECK(slots[2].source_material == 2);
    CHECK(std::string(slots[2].material_name) == "Blue");
    CHECK_THAT(listed(slots[2].bounds), near({10, 0, -4, 12.5F, 2, -4}));
}
