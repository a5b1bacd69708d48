#pragma once

#include "listing.hpp"
#include "source_lines.hpp"

#include <sconce/cpp/shader_artifact.hpp>

#include <optional>
#include <span>

namespace sconce::shader_compiler {

struct NamedDomain {
    std::string name;
    Origin origin;
};

/// The name of the hint for the @instance parameter with this number.
std::string override_hint(size_t number);

/// What the pragmas of a shader and its includes declare.
class Declarations {
public:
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

    /// `words` follow `#pragma`. `file` is the index of `origin`'s file in the listing.
    void read_pragma(std::span<const std::string_view> words, const Origin& origin, uint32_t file);
    void add_parameter(const SourceLine& line, const Origin& origin, uint32_t file);

    /// Where the open `#pragma material` stands, if there is one.
    [[nodiscard]] const std::optional<Origin>& open_material() const { return _open_material; }

    /// Declares a hint for each @instance parameter, after those that pragmas declare.
    void add_override_hints();

    [[nodiscard]] const std::vector<NamedDomain>& domains() const { return _domains; }
    [[nodiscard]] const std::vector<Name>& variants() const { return _variants; }
    [[nodiscard]] const std::vector<Name>& channels() const { return _channels; }
    [[nodiscard]] const std::vector<Name>& hints() const { return _hints; }
    [[nodiscard]] const std::vector<Parameter>& parameters() const { return _parameters; }

    /// An artifact that lacks only its text. Fails where declarations do not fit together.
    [[nodiscard]] ShaderArtifact describe() const;

private:
    static void add_name(std::vector<Name>& names, Name name, size_t limit, std::string_view noun,
                         const Origin& origin);
    void add_domains(std::span<const std::string_view> words, const Origin& origin);
    void mark_material(std::span<const std::string_view> words, const Origin& origin);
    void check_unique(const ShaderParameter& parameter, const Origin& origin) const;
    void place(ShaderParameter& parameter, const Origin& origin);

    std::vector<NamedDomain> _domains;
    std::vector<Name> _variants;
    std::vector<Name> _channels;
    std::vector<Name> _hints;
    std::vector<Name> _needs;
    std::vector<Parameter> _parameters;
    std::optional<Origin> _open_material;
    bool _keeps_opaque = false;
    uint32_t _block_bytes = 0;
    size_t _instance_count = 0;
};

} // namespace sconce::shader_compiler
