#include "expansion.hpp"

#include "codes.hpp"
#include "declarations.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace sconce::shader_compiler {
namespace {

constexpr size_t max_include_depth = 32;
constexpr size_t max_branch_depth = 64;
constexpr std::string_view shared_prefix = "sconce/";

using Words = std::span<const std::string_view>;

/// What makes two includes the same file.
struct FileName {
    std::string text;
    bool shared = false;

    auto operator<=>(const FileName&) const = default;
};

std::string normal(const std::filesystem::path& path) {
    return from_path(path.lexically_normal());
}

FileName resolve(std::string written, const FileName& includer) {
    std::replace(written.begin(), written.end(), '\\', '/');
    if (written.starts_with(shared_prefix)) {
        return {normal(to_path(written)), true};
    }
    return {normal(to_path(includer.text).parent_path() / to_path(written)), includer.shared};
}

std::string quoted_name(std::string_view code, const Origin& origin) {
    const std::string_view rest = trimmed(code.substr(code.find("include") + 7));
    if (rest.size() < 3 || !rest.starts_with('"') || rest.find('"', 1) != rest.size() - 1) {
        refuse("SHD003", origin, "#include takes one name in double quotes",
               "Write it like `#include \"noise.glsl\"`.");
    }
    return std::string(rest.substr(1, rest.size() - 2));
}

void check_version(Words words, const Origin& origin) {
    constexpr std::array<std::string_view, 6> subsets = {"100", "130", "140", "150", "300", "330"};
    const std::string_view number = words.empty() ? "" : words.front();
    if (std::find(subsets.begin(), subsets.end(), number) == subsets.end()) {
        refuse("SHD006", origin, fmt::format("Sconce reads GLSL 330, not version '{}'", number),
               "Write `#version 330`, or leave the line out.");
    }
}

/// Walks a file and its includes once, and lists their lines.
class Expander {
public:
    /// `files` are those of an earlier listing, whose indices stay good in this one.
    Expander(const Includes& includes, std::vector<std::string> files)
        : _includes(includes), _listing{.files = std::move(files)} {}

    void add(const FileName& name, const SourceFile& file, const Origin& included_at);
    void include(const FileName& name, const Origin& origin);

    [[nodiscard]] bool has(const FileName& name) const { return _seen.contains(name); }
    [[nodiscard]] const Declarations& declarations() const { return _declarations; }

    /// `head` follows the `#version` line, and `material` stands where the first block was.
    Listing finish(const std::vector<ListedLine>& head, const std::vector<ListedLine>& material);

private:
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

    [[nodiscard]] SourceFile fetch(const FileName& name, const Origin& origin) const;
    void check_nesting(const FileName& name, const Origin& origin) const;
    uint32_t index_of(const std::string& path);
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
    std::map<FileName, size_t> _seen; ///< With the branch that last included it; 0 for none.
    std::optional<size_t> _material_line;
    bool _in_material = false;
    size_t _branch_count = 0;
    size_t _bytes = 0;
};

SourceFile Expander::fetch(const FileName& name, const Origin& origin) const {
    const Includes::Find& find = name.shared ? _includes.shared : _includes.neighbour;
    if (std::optional<SourceFile> file = find ? find(name.text) : std::nullopt) {
        return std::move(*file);
    }

    if (name.shared) {
        const std::vector<std::string_view> known(_includes.shared_names.begin(),
                                                  _includes.shared_names.end());
        refuse("SHD003", origin, fmt::format("no plugin offers the include '{}'", name.text),
               "Load its plugin, or correct the name. " + suggest_name(name.text, known));
    }
    refuse("SHD003", origin,
           find ? fmt::format("there is no file '{}' to include", name.text)
                : fmt::format("a shader given from memory cannot include '{}'", name.text));
}

void Expander::check_nesting(const FileName& name, const Origin& origin) const {
    std::string cycle;
    for (const OpenFile& open : _open) {
        if (!cycle.empty() || open.name == name) {
            cycle += open.name.text + " -> ";
        }
    }
    if (!cycle.empty()) {
        refuse("SHD004", origin, "includes run in a cycle: " + cycle + name.text);
    }

    if (_open.size() > max_include_depth) {
        refuse("SHD004", origin,
               fmt::format("includes nest deeper than the limit of {}", max_include_depth),
               "Include more of the files from the shader itself.");
    }
}

uint32_t Expander::index_of(const std::string& path) {
    std::vector<std::string>& files = _listing.files;
    const auto index = std::find(files.begin(), files.end(), path) - files.begin();
    if (index == std::ssize(files)) {
        files.push_back(path);
    }
    return static_cast<uint32_t>(index);
}

void Expander::include(const FileName& name, const Origin& origin) {
    check_nesting(name, origin);

    // An earlier copy counts only if the branch that holds it also holds this line.
    if (const auto seen = _seen.find(name); seen != _seen.end()) {
        const auto holds = [&](const Branch& branch) { return branch.id == seen->second; };
        if (seen->second == 0 || std::any_of(_branches.begin(), _branches.end(), holds)) {
            return;
        }
    }

    // Otherwise only the preprocessor knows which copies are live, and a guard keeps the first.
    const SourceFile file = fetch(name, origin);
    const uint32_t index = index_of(file.path);
    _listing.lines.push_back({fmt::format("#ifndef SCONCE_INCLUDED_{}", index)});
    _listing.lines.push_back({fmt::format("#define SCONCE_INCLUDED_{}", index)});
    add(name, file, origin);
    _listing.lines.push_back({"#endif"});
}

void Expander::add(const FileName& name, const SourceFile& file, const Origin& included_at) {
    _bytes += file.text.size();
    if (_bytes > max_source_bytes) {
        refuse("SHD002", included_at, "with its includes, the shader passes the limit of 1 MiB",
               "Make it smaller. Keep large tables in a texture.");
    }

    _open.push_back({name, index_of(file.path), _branches.size(), has(name)});
    _seen[name] = _branches.empty() ? 0 : _branches.back().id;
    for (const SourceLine& line : split_lines(file)) {
        add_line(line);
    }
    check_closed();
    _open.pop_back();
}

void Expander::check_closed() const {
    if (const std::optional<Origin>& material = _declarations.open_material()) {
        refuse("SHD005", *material, "this material block never ends",
               "Add `#pragma end` after its last parameter.");
    }
    if (_branches.size() > _open.back().outer_branches) {
        refuse("SHD001", _branches.back().origin, "this conditional has no #endif in its file",
               "Add the #endif.");
    }
}

void Expander::add_line(const SourceLine& line) {
    const std::vector<std::string_view> words = split_words(line.code);
    if (words.empty()) {
        return;
    }

    const uint32_t file = _open.back().index;
    const Origin origin{.file = _listing.files[file], .line = line.number};
    const bool directive = words.size() > 1 && words[0] == "#";
    if (directive && words[1] == "pragma") {
        take_pragma(Words(words).subspan(2), origin);
    } else if (_in_material) {
        if (!_open.back().repeated) {
            _declarations.add_parameter(line, origin, file);
        }
    } else if (!directive || !take_directive(Words(words).subspan(1), line, origin)) {
        _listing.lines.push_back({line.code, file, line.number});
    }
}

void Expander::take_pragma(Words words, const Origin& origin) {
    if (!_open.back().repeated) {
        _declarations.read_pragma(words, origin, _open.back().index);
    }

    const std::string_view name = words.empty() ? "" : words.front();
    _in_material = name == "material" || (_in_material && name != "end");
    if (_in_material && !_material_line) {
        // Within a branch, it could be skipped along with the parameters of later blocks.
        _material_line = _branches.empty() && _open.size() == 1 ? _listing.lines.size() : 0;
    }
}

/// Returns false for a directive that glslang must see.
bool Expander::take_directive(Words words, const SourceLine& line, const Origin& origin) {
    const std::string_view name = words.front();
    if (name == "include") {
        include(resolve(quoted_name(line.code, origin), _open.back().name), origin);
    } else if (name == "version") {
        check_version(words.subspan(1), origin);
    } else if (name == "extension") {
        refuse("SHD011", origin, "no extension is there on every device",
               "Remove the line, and keep to what GLSL 3.30 and GLSL ES 3.00 both have.");
    } else if (name != "line") {
        follow_branch(name, origin);
        return false;
    }
    return true;
}

void Expander::follow_branch(std::string_view directive, const Origin& origin) {
    if (directive == "if" || directive == "ifdef" || directive == "ifndef") {
        if (_branches.size() == max_branch_depth) {
            refuse("SHD002", origin,
                   fmt::format("conditionals nest deeper than the limit of {}", max_branch_depth),
                   "Nest less deeply.");
        }
        _branches.push_back({++_branch_count, origin});
    } else if (directive == "else" || directive == "elif" || directive == "endif") {
        if (_branches.size() == _open.back().outer_branches) {
            refuse("SHD001", origin, fmt::format("this #{} has no #if in its file", directive),
                   "Remove it, or add the #if.");
        }
        _branches.back().id = ++_branch_count;
        if (directive == "endif") {
            _branches.pop_back();
        }
    }
}

Listing Expander::finish(const std::vector<ListedLine>& head,
                         const std::vector<ListedLine>& material) {
    std::vector<ListedLine>& lines = _listing.lines;
    lines.insert(lines.begin() + static_cast<ptrdiff_t>(_material_line.value_or(0)),
                 material.begin(), material.end());
    lines.insert(lines.begin(), head.begin(), head.end());
    lines.insert(lines.begin(), {"#version 330"});
    return std::move(_listing);
}

bool is_domain(const std::string& include_name, const Includes& includes) {
    const std::optional<SourceFile> file = includes.shared(include_name);
    if (!file) {
        return false;
    }

    const std::vector<SourceLine> lines = split_lines(*file);
    return std::any_of(lines.begin(), lines.end(),
                       [](const SourceLine& line) { return has_phrase(line.code, "void main("); });
}

FileName domain_include(const Declarations& declarations, const SourceFile& shader,
                        const Includes& includes) {
    const std::string& domain = declarations.domain();
    if (domain.empty()) {
        refuse("SHD007", {.file = shader.path}, "the shader names no domain");
    }

    FileName name{fmt::format("{}{}.glsl", shared_prefix, domain), true};
    if (!is_domain(name.text, includes)) {
        std::vector<std::string> domains;
        for (const std::string& known : includes.shared_names) {
            if (is_domain(known, includes)) {
                domains.push_back(from_path(to_path(known).stem()));
            }
        }
        refuse("SHD007", declarations.domain_origin(), fmt::format("'{}' is not a domain", domain),
               suggest_name(domain, std::vector<std::string_view>(domains.begin(), domains.end())));
    }
    return name;
}

void refuse_vertex_hook(const Listing& listing) {
    for (const ListedLine& line : listing.lines) {
        if (has_phrase(line.code, "void vertex(")) {
            refuse("SHD013", listing.origin_of(line), "a vertex() function is not supported",
                   "Remove it: a shader can change only what fragment() writes.");
        }
    }
}

} // namespace

Expansion expand(const SourceFile& shader, const Includes& includes) {
    const FileName name{normal(to_path(shader.path))};
    const Origin whole{.file = shader.path};

    std::optional<Expander> fragment(std::in_place, includes, std::vector{shader.path});
    fragment->add(name, shader, whole);
    const FileName domain = domain_include(fragment->declarations(), shader, includes);
    const Origin domain_origin = fragment->declarations().domain_origin();

    // The domain is known only at the end, and its include must come before what uses it.
    if (!fragment->has(domain)) {
        fragment.emplace(includes, std::vector{shader.path});
        fragment->include(domain, domain_origin);
        fragment->add(name, shader, whole);
    }

    const Declarations& declarations = fragment->declarations();
    std::vector<ListedLine> head = declarations.shared_lines();
    Expansion expansion{.artifact = declarations.describe(),
                        .fragment = fragment->finish(head, declarations.material_lines())};
    refuse_vertex_hook(expansion.fragment);

    Expander vertex(includes, expansion.fragment.files);
    vertex.include(domain, domain_origin);
    head.push_back({"#define SCONCE_VERTEX 1"});
    expansion.vertex = vertex.finish(head, {});
    return expansion;
}

} // namespace sconce::shader_compiler
