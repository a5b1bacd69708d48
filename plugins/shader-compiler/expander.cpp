#include "expander.hpp"

#include "codes.hpp"
#include "parameters.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::shader_compiler {
namespace {

constexpr size_t max_include_depth = 32;
constexpr size_t max_branch_depth = 64;

std::string normal(const std::filesystem::path& path) {
    return from_path(path.lexically_normal());
}

std::string quoted_name(std::string_view code, const Origin& origin) {
    const std::string_view rest = trimmed(code.substr(code.find("include") + 7));
    if (rest.size() < 3 || !rest.starts_with('"') || rest.find('"', 1) != rest.size() - 1) {
        refuse("SHD003", origin, "#include takes one name in double quotes",
               "Write it like `#include \"noise.glsl\"`.");
    }
    return std::string(rest.substr(1, rest.size() - 2));
}

void check_version(std::span<const std::string_view> words, const Origin& origin) {
    constexpr std::array<std::string_view, 6> subsets = {"100", "130", "140", "150", "300", "330"};
    const std::string_view number = words.empty() ? "" : words.front();
    if (std::find(subsets.begin(), subsets.end(), number) == subsets.end()) {
        refuse("SHD006", origin, fmt::format("Sconce reads GLSL 330, not version '{}'", number),
               "Write `#version 330`, or leave the line out.");
    }
}

} // namespace

const std::optional<SourceFile>& Expander::look_for(const FileName& name) {
    const auto [entry, is_new] = _found.try_emplace(name);
    const Includes::Find& find = name.shared ? _includes.shared : _includes.neighbour;
    if (is_new && find) {
        entry->second = find(name.text);
    }
    return entry->second;
}

FileName Expander::resolve(std::string written, const Origin& origin) {
    std::replace(written.begin(), written.end(), '\\', '/');
    if (written.starts_with(shared_prefix)) {
        return {normal(to_path(written)), true};
    }

    const FileName& includer = _open.back().name;
    FileName beside{normal(to_path(includer.text).parent_path() / to_path(written)),
                    includer.shared};
    if (beside.shared || look_for(beside) || !_includes.project_folder) {
        return beside;
    }

    const std::string folder = _includes.project_folder();
    if (folder.empty()) {
        return beside;
    }
    FileName in_project{normal(to_path(folder) / to_path(written))};
    if (in_project != beside && !look_for(in_project)) {
        refuse("SHD003", origin,
               fmt::format("there is no file '{}' to include, and no '{}'", beside.text,
                           in_project.text));
    }
    return in_project;
}

const SourceFile& Expander::fetch(const FileName& name, const Origin& origin) {
    if (const std::optional<SourceFile>& file = look_for(name)) {
        return *file;
    }

    if (name.shared) {
        const std::vector<std::string_view> known(_includes.shared_names.begin(),
                                                  _includes.shared_names.end());
        refuse("SHD003", origin, fmt::format("no plugin offers the include '{}'", name.text),
               "Load its plugin, or correct the name. " + suggest_name(name.text, known));
    }
    refuse("SHD003", origin,
           _includes.neighbour
               ? fmt::format("there is no file '{}' to include", name.text)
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

uint32_t Expander::index_of(ListedFile file) {
    std::vector<ListedFile>& files = _listing.files;
    const auto same = [&](const ListedFile& other) { return other.path == file.path; };
    const auto index = std::find_if(files.begin(), files.end(), same) - files.begin();
    if (index == std::ssize(files)) {
        files.push_back(std::move(file));
    }
    return static_cast<uint32_t>(index);
}

void Expander::add_shader(const SourceFile& shader) {
    add({normal(to_path(shader.path))}, shader, 0);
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
    const SourceFile& file = fetch(name, origin);
    const bool from_shared = !_open.empty() && _open.back().name.shared;
    const uint32_t index =
        index_of({file.path, name.shared,
                  from_shared ? _listing.files[_open.back().index].included_at : origin});
    _listing.lines.push_back({fmt::format("#ifndef SCONCE_INCLUDED_{}", index)});
    _listing.lines.push_back({fmt::format("#define SCONCE_INCLUDED_{}", index)});
    if (!_past_opening && _branches.empty()) {
        _opening.insert(name);
    }
    add(name, file, index);
    _listing.lines.push_back({"#endif"});

    if (!_past_opening && _branches.empty() && name.shared) {
        _material_line = _listing.lines.size();
    }
}

void Expander::add(const FileName& name, const SourceFile& file, uint32_t index) {
    _bytes += file.text.size();
    if (_bytes > max_source_bytes) {
        refuse("SHD002", _listing.files[index].included_at,
               "with its includes, the shader passes the limit of 1 MiB",
               "Make it smaller. Keep large tables in a texture.");
    }

    _open.push_back({name, index, _branches.size(), _seen.contains(name)});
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
    const uint32_t file = _open.back().index;
    if (trimmed(line.code).empty()) {
        if (_in_material) {
            check_lone_comment(line.comment,
                               {.file = _listing.files[file].path, .line = line.number});
        }
        return;
    }

    if (!is_directive(line.code) && !_in_material) {
        _listing.lines.push_back({line.code, file, line.number});
        _past_opening = _past_opening || !_open.back().name.shared;
        return;
    }

    const std::vector<std::string_view> words = split_words(line.code);
    const Origin origin{.file = _listing.files[file].path, .line = line.number};
    if (words.size() > 1 && words[0] == "#" && words[1] == "pragma") {
        take_pragma(Words(words).subspan(2), origin);
    } else if (_in_material) {
        if (!_open.back().repeated) {
            _declarations.add_parameter(line, origin, file);
        }
    } else if (words.size() > 1 && !take_directive(Words(words).subspan(1), line, origin)) {
        _listing.lines.push_back({line.code, file, line.number});
    }
}

void Expander::take_pragma(Words words, const Origin& origin) {
    if (!_open.back().repeated) {
        _declarations.read_pragma(words, origin, _open.back().index);
    }

    const std::string_view name = words.empty() ? "" : words.front();
    _in_material = name == "material" || (_in_material && name != "end");
    _past_opening = _past_opening || _in_material;
}

/// Returns false for a directive that glslang must see.
bool Expander::take_directive(Words words, const SourceLine& line, const Origin& origin) {
    const std::string_view name = words.front();
    if (name == "include") {
        include(resolve(quoted_name(line.code, origin), origin), origin);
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

} // namespace sconce::shader_compiler
