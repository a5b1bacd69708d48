// What OBJ and MTL files are cooked to.
#include "rig.hpp"

#include <catch2/catch.hpp>

#include <cmath>
#include <numbers>

namespace sconce::test {
namespace {

using enum MeshStream;

TEST_CASE("an OBJ with no normals, and UVs on only one of two objects, gets normals for both") {
    const std::string ending = GENERATE("\n", "\r\n", "\r");
    std::string text = GENERATE("", "\xEF\xBB\xBF");
    for (const char* line :
         {"v 0 0 0", "v\t1  0 0 ", "v 0 +1e0 0 # up", "o mapped", "vt 0 0", "vt 1 0.25",
          "f 1/1 2/2 \\", " 3/1", "o bare", "v 0 0 1", "f 1 -2 -1"}) {
        text += line + ending;
    }
    Rig rig;
    const LoadedMesh mesh = rig.mesh(rig.scratch.write("m.OBJ", text));

    CHECK(mesh.corners(normal) == Floats{0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0});
    CHECK(mesh.corners(uv0) == Floats{0, 1, 1, 0.75F, 0, 1, 0, 0, 0, 0, 0, 0});
    CHECK(rig.take_codes().empty());
}

TEST_CASE("an OBJ's smoothing group shares normals, and its lines and points are kept") {
    const Rig rig;
    const LoadedMesh mesh = rig.mesh(rig.scratch.write(
        "m.obj",
        "v 0 0 0 1 0.5 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ns 1\nf 1 2 3\nf 1 3 4\nl 1 2 3\np 4\n"));

    REQUIRE(mesh.batches.size() == 3);
    CHECK(mesh.corners(position, 0) == Floats{0, 0, 1});
    CHECK(mesh.batches[1].index_count == 4);
    CHECK(mesh.batches[2].vertex_count == 4);
    CHECK(mesh.corners(normal, 2)[0] == Approx(std::sqrt(0.5)));
    CHECK(mesh.corners(color, 2)[1] == Approx(0.21404).margin(1e-4));
}

TEST_CASE("a star of any number of corners is covered exactly") {
    const int corners = GENERATE(4, 10, 256, 1000);
    std::string text;
    std::string face = "f";
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        const double radius = corner % 2 == 0 ? 1 : 3;
        text += fmt::format("v {} {} 0\n", radius * std::cos(angle), radius * std::sin(angle));
        face += fmt::format(" {}", corner + 1);
    }
    const Rig rig;
    const std::vector<double> areas =
        areas_of(rig.mesh(rig.scratch.write("m.obj", text + face)).corners(position));

    double covered = 0;
    for (const double area : areas) {
        covered += std::abs(area);
    }
    CHECK(static_cast<int>(areas.size()) == corners - 2);
    CHECK(covered ==
          Approx(corners * 1.5 * std::sin(2 * std::numbers::pi / corners)).epsilon(1e-4));
}

TEST_CASE("a concave quad is cut along the diagonal that is inside it") {
    const Rig rig;
    const std::string face = GENERATE("f 1 2 3 4", "f 2 3 4 1");
    const LoadedMesh mesh =
        rig.mesh(rig.scratch.write("m.obj", "v 0 0 0\nv 4 0 0\nv 1 1 0\nv 0 4 0\n" + face));
    CHECK(areas_of(mesh.corners(position)) == std::vector{2.0, 2.0});
}

TEST_CASE("an MTL file becomes PBR materials, with its maps found from its own folder") {
    Rig rig;
    rig.scratch.write("lib/wood.png", Picture::filled(1, 1, white).png());
    rig.scratch.write("lib/my looks.mtl",
                      "\xEF\xBB\xBFnewmtl Caf\xE9\r\nKd 1 0.5 0\r\nd 0.25\r\nNs 360\r\n"
                      "newmtl Wood\r\nmap_Kd -s 2 3 C:\\art\\wood.png\r\n");
    const std::string path = rig.scratch.write(
        "m.obj", "mtllib lib\\my looks.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Wood\nf 1 2 3\n"
                 "usemtl Caf\xE9\nf 1 2 3\nusemtl Lost\nf 1 2 3\nusemtl Wood\nf 3 2 1\n");

    CHECK(rig.mesh(path).slot_list() == "1 Wood, 2 Café, 3 Lost");
    const Json glass = rig.json("material", path + "#material/Café");
    CHECK(rig.take_one().message == "no MTL file defines the material 'Lost', so it is plain");
    CHECK(glass.at("alphaMode").string() == "blend");
    CHECK(glass.at("parameters").at("BaseColor").dump() == tidy("[1, 0.5, 0, 0.25]"));
    CHECK(glass.at("parameters").at("Roughness").real() == Approx(0.4));

    const Json wood = rig.parameters(path + "#material/Wood");
    CHECK(rig.take_codes() == "MDL005");
    CHECK(wood.at("BaseColor").dump() == tidy("[1, 1, 1, 1]"));
    CHECK(wood.at("BaseColorMap").at("texture").string() == "lib/wood.png");
    CHECK(wood.at("BaseColorMap").at("offset").dump() == tidy("[0, -2]"));
}

TEST_CASE("a black Kd does not hide its map") {
    const Rig rig;
    rig.scratch.write("a.png", Picture::filled(1, 1, white).png());
    rig.scratch.write("m.mtl",
                      "newmtl Skin\nKd 0.00 0.00 0.00\nmap_Kd a.png\nnewmtl Ink\nKd 0 0 0\n");
    const std::string path = rig.scratch.write(
        "m.obj",
        "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Skin\nf 1 2 3\nusemtl Ink\nf 1 2 3\n");

    CHECK(rig.parameters(path + "#material/Skin").at("BaseColor").dump() == tidy("[1, 1, 1, 1]"));
    CHECK(rig.parameters(path + "#material/Ink").at("BaseColor").dump() == tidy("[0, 0, 0, 1]"));
}

} // namespace
} // namespace sconce::test
