#pragma once

#include "listing.hpp"
#include "source_lines.hpp"

#include <sconce/cpp/shader_artifact.hpp>

#include <optional>
#include <span>

namespace sconce::shader_compiler {

/// What the pragmas of a shader and its includes declare, and the GLSL that stands for them.
class Declarations {
public:
    /// `words` follow `#pragma`. `file` is the index of `origin`'s file in the listing.
    void read_pragma(std::span<const std::string_view> words, const Origin& origin, uint32_t file);
    void add_parameter(const SourceLine& line, const Origin& origin, uint32_t file);

    /// Where the open `#pragma material` stands, if there is one.
    [[nodiscard]] const std::optional<Origin>& open_material() const { return _open_material; }

    /// Empty where there is none.
    [[nodiscard]] const std::string& domain() const { return _domain; }
    [[nodiscard]] const Origin& domain_origin() const { return _domain_origin; }

    /// The channels' macros and the hints' constants, which both stages share.
    [[nodiscard]] std::vector<ListedLine> shared_lines() const;
    /// The block of numbers, and the samplers.
    [[nodiscard]] std::vector<ListedLine> material_lines() const;

    /// An artifact that lacks only its text. Fails where declarations do not fit together.
    [[nodiscard]] ShaderArtifact describe() const;

private:
    struct Name {
        std::string text;
        uint32_t file = 0;
        uint32_t line = 0;
    };

    struct Parameter {
        ShaderParameter value;
        Origin origin;
        uint32_t file = 0;
    };

    static void add_name(std::vector<Name>& names, Name name, size_t limit, std::string_view noun,
                         const Origin& origin);
    void set_domain(std::span<const std::string_view> names, const Origin& origin);
    void mark_material(std::span<const std::string_view> words, const Origin& origin);
    void check_unique(const ShaderParameter& parameter, const Origin& origin) const;
    void place(ShaderParameter& parameter, const Origin& origin);

    std::string _domain;
    Origin _domain_origin;
    std::vector<Name> _channels;
    std::vector<Name> _hints;
    std::vector<Parameter> _parameters;
    std::optional<Origin> _open_material;
    bool _keeps_opaque = false;
    uint32_t _block_bytes = 0;
    size_t _instance_count = 0;
};

} // namespace sconce::shader_compiler
