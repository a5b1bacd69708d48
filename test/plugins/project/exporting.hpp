/// What the tests of exports and packs share.
#pragma once

#include "game.hpp"

#include <sconce/cpp/projects.hpp>

namespace sconce::test {

inline constexpr std::string_view manifest = R"({"format": 1, "scene": "assets/main.scene"})";

inline std::string scene_of(std::string_view components) {
    return fmt::format(R"({{"nodes": [{{"name": "A", "components": {{{}}}}}]}})", components);
}

inline sconce_status export_to(const TestContext& sconce, const std::string& root,
                               const std::string& pack) {
    return sconce.context().guard(
        [&] { OpenProject(sconce.context(), root.c_str()).export_pack(pack.c_str()); });
}

} // namespace sconce::test
