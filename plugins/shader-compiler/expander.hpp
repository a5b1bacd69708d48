#pragma once

#include "declarations.hpp"
#include "includes.hpp"

#include <map>
#include <set>

namespace sconce::shader_compiler {

/// What makes two includes the same file.
struct FileName {
    std::string text;
    bool shared = false;

    auto operator<=>(const FileName&) const = default;
};

/// Walks a file and its includes once, and lists their lines. Includes and pragmas are read on
/// every side of an `#if`, which is left to glslang.
class Expander {
public:
    /// `files` are those of an earlier listing, whose indices stay good in this one.
    Expander(const Includes& includes, std::vector<ListedFile> files)
        : _includes(includes), _listing{.files = std::move(files)} {}

    void add_shader(const SourceFile& shader);
    void include(const FileName& name, const Origin& origin);

    /// Whether the file is included outside any `#if`, and ahead of all that the author defines.
    [[nodiscard]] bool opens_with(const FileName& name) const { return _opening.contains(name); }
    [[nodiscard]] const Declarations& declarations() const { return _declarations; }
    [[nodiscard]] const Listing& listing() const { return _listing; }
    /// The index of the line where the parameters belong. It is past the plugins' includes that the
    /// shader opens with, so that a parameter's name hides nothing from them.
    [[nodiscard]] size_t material_line() const { return _material_line; }

private:
    using Words = std::span<const std::string_view>;

    struct Branch {
        size_t id = 0;
        Origin origin;
    };

    struct OpenFile {
        FileName name;
        uint32_t index = 0;
        size_t outer_branches = 0;
        bool repeated = false; ///< Its pragmas have been read already.
    };

    void add(const FileName& name, const SourceFile& file, uint32_t index);
    [[nodiscard]] FileName resolve(std::string written, const Origin& origin);
    const std::optional<SourceFile>& look_for(const FileName& name);
    const SourceFile& fetch(const FileName& name, const Origin& origin);
    void check_nesting(const FileName& name, const Origin& origin) const;
    uint32_t index_of(ListedFile file);
    void add_line(const SourceLine& line);
    bool take_directive(Words words, const SourceLine& line, const Origin& origin);
    void take_pragma(Words words, const Origin& origin);
    void follow_branch(std::string_view directive, const Origin& origin);
    void check_closed() const;

    const Includes& _includes;
    Listing _listing;
    Declarations _declarations;
    std::vector<OpenFile> _open;
    std::vector<Branch> _branches;
    std::map<FileName, std::optional<SourceFile>> _found;
    std::map<FileName, size_t> _seen; ///< With the branch that last included it; 0 for none.
    std::set<FileName> _opening;
    size_t _material_line = 0;
    bool _past_opening = false;
    bool _in_material = false;
    size_t _branch_count = 0;
    size_t _bytes = 0;
};

} // namespace sconce::shader_compiler
