/// The layout of a pack: a header, an index, then the artifacts. See docs/projects.md.
#pragma once

#include <sconce/cpp/digest.hpp>

#include <vector>

namespace sconce {

inline constexpr std::string_view pack_magic = "\x89SCONCE\n";
inline constexpr uint32_t pack_version = 1;
/// The role of a form that answers a request for any.
inline constexpr uint32_t any_role = UINT32_MAX;

struct PackIndex {
    struct Artifact {
        uint64_t size = 0;
        Digest checksum;
        uint64_t offset = 0; ///< In the file. It follows from the sizes, and is not stored.
    };
    struct Form {
        uint32_t role = 0;
        std::string options;
        uint32_t artifact = 0;
    };
    struct Part {
        std::string id;
        std::string name;
    };
    struct Asset {
        std::string path; ///< From the project's folder.
        std::string id;
        std::string kind;
        std::vector<Form> forms;
        std::vector<Part> parts;
    };

    std::string scene;         ///< A path, or empty.
    std::vector<Asset> assets; ///< Sorted by path.
    std::vector<Artifact> artifacts;
};

/// The zeros that follow the index or an artifact of this size.
std::string_view pack_padding(uint64_t size);

/// All that comes before the first artifact.
std::string write_pack_head(const PackIndex& index);

/// Checks all of the whole `file` but its artifacts' bytes. Damage is an `Error` with `code` that
/// names `name`.
PackIndex read_pack_head(std::string_view file, const std::string& name, const char* code);

/// An artifact's bytes, once they have passed their checksum. `what` says whose they are.
std::string_view read_pack_artifact(std::string_view file, const PackIndex::Artifact& artifact,
                                    std::string_view what, const std::string& name,
                                    const char* code);

} // namespace sconce
