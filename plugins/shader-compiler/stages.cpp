#include "stages.hpp"

#include "codes.hpp"
#include "front_end.hpp"
#include "source_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace sconce::shader_compiler {
namespace {

using Kind = Definition::Kind;
using Names = std::set<std::string>;
using IsOptional = std::function<bool(const Definition&)>;
using IsExcusable = std::function<bool(const Definition&, const Fault&)>;

/// Each one costs another parse.
constexpr size_t max_stand_ins = 64;

bool declares_any(const Definition& definition, const Names& names) {
    return std::any_of(definition.names.begin(), definition.names.end(),
                       [&](const std::string& name) { return names.contains(name); });
}

bool could_be_left_out(const Definition& definition) {
    return !definition.names.empty() && definition.names.front() != "main(";
}

/// The names that the definitions which are not optional lead to.
Names reached_names(const std::vector<Definition>& definitions, const IsOptional& is_optional) {
    std::multimap<std::string, const Definition*> waiting;
    std::vector<const Definition*> pending;
    for (const Definition& definition : definitions) {
        if (!is_optional(definition)) {
            pending.push_back(&definition);
            continue;
        }
        for (const std::string& name : definition.names) {
            waiting.emplace(name, &definition);
        }
    }

    Names reached;
    while (!pending.empty()) {
        const Definition& definition = *pending.back();
        pending.pop_back();
        for (const std::string& name : names_used_by(definition)) {
            if (reached.insert(name).second) {
                const auto [first, last] = waiting.equal_range(name);
                std::for_each(first, last,
                              [&](const auto& entry) { pending.push_back(entry.second); });
            }
        }
    }
    return reached;
}

void remove_unreached(std::vector<Definition>& definitions, const IsOptional& is_optional) {
    const Names reached = reached_names(definitions, is_optional);
    std::erase_if(definitions, [&](const Definition& definition) {
        return is_optional(definition) && !declares_any(definition, reached);
    });
}

/// Gives the function a body that only calls `marker`, which has none, so that the linker names
/// `marker` if anything reaches the function.
void make_stand_in(Definition& function, const std::string& marker) {
    std::string code;
    for (const ListedLine& line : function.lines) {
        code += line.code + ' ';
    }
    code.resize(code.find('{'));

    const auto type_words = std::span(function.words).first(function.name_at);
    const std::string type = fmt::format("{}", fmt::join(type_words, " "));
    const std::string ending = type == "void" ? "" : type + " sconce_none; return sconce_none;";
    function.lines.resize(1);
    function.lines.front().code =
        fmt::format("void {0}(); {1} {{ {0}(); {2} }}", marker, code, ending);
}

Listing listing_of(const std::vector<Definition>& definitions, const Listing& whole) {
    Listing listing{.files = whole.files, .lines = {whole.lines.front()}, .domain = whole.domain};
    for (const Definition& definition : definitions) {
        listing.lines.insert(listing.lines.end(), definition.lines.begin(), definition.lines.end());
    }
    return listing;
}

/// For a line of `listing_of()`, from 1.
Definition* definition_at(std::vector<Definition>& definitions, size_t line) {
    size_t first = 2;
    for (Definition& definition : definitions) {
        if (line >= first && line < first + definition.lines.size()) {
            return &definition;
        }
        first += definition.lines.size();
    }
    return nullptr;
}

/// A name does not say which overload is called, and only glslang can. So an excusable fault in a
/// function counts only if the linker then misses that function.
std::vector<uint32_t> translate_reached(std::vector<Definition> definitions, const Listing& whole,
                                        Stage stage, const IsExcusable& is_excusable) {
    const auto marker_of = [&](const Definition* function) {
        return function != nullptr ? fmt::format("sconce_left_out{}", function - definitions.data())
                                   : "";
    };

    std::map<std::string, Problem> held_back;
    for (;;) {
        const Listing listing = listing_of(definitions, whole);
        Translation translation = translate(listing, stage);
        if (!translation.fault) {
            return std::move(translation.spirv);
        }
        if (const auto held = held_back.find(translation.fault->function);
            held != held_back.end()) {
            throw Error(held->second);
        }

        Problem problem = problem_of(*translation.fault, listing);
        if (stage == Stage::vertex && translation.fault->function.empty()) {
            problem.fix += " vertex() and what it calls cannot use sconce_sample(), sconce_out, "
                           "discard, derivatives or gl_FragCoord: only fragment() can.";
        }

        // A stand-in is faulty only if its function's heading was.
        Definition* const culprit = definition_at(definitions, translation.fault->line);
        if (const auto held = held_back.find(marker_of(culprit)); held != held_back.end()) {
            throw Error(held->second);
        }
        if (culprit == nullptr || culprit->kind != Kind::function ||
            !is_excusable(*culprit, *translation.fault) || held_back.size() == max_stand_ins) {
            throw Error(std::move(problem));
        }
        make_stand_in(*culprit, marker_of(culprit));
        held_back.emplace(marker_of(culprit), std::move(problem));
    }
}

/// A vertex stage learns of a node's overrides in main(), which is too late for an initialiser.
void check_initialisers(const std::vector<Definition>& vertex, const Expansion& source) {
    for (const Definition& global : vertex) {
        if (!is_computed_global(global)) {
            continue;
        }

        const Names used =
            reached_names(vertex, [&](const Definition& other) { return &other != &global; });
        for (const ShaderParameter& parameter : source.artifact.parameters) {
            if (parameter.instance && used.contains(parameter.name)) {
                refuse("SHD013", source.vertex.origin_of(global.lines.front()),
                       fmt::format("vertex() uses '{}', which is set before '{}' has its value",
                                   global.names.front(), parameter.name),
                       "Work it out in a function, not in a global's initialiser.");
            }
        }
    }
}

/// Whether the fault is the use of something like sconce_position, which only the vertex stage has.
bool needs_vertex_stage(const Fault& fault, const Expansion& source) {
    const std::string_view name = fault.quoted_name();
    if (!is_reserved(name) || !has_phrase(fault.message, "undeclared identifier")) {
        return false;
    }

    const Listing vertex = preprocess(source.vertex, Stage::vertex);
    return std::any_of(vertex.lines.begin(), vertex.lines.end(), [&](const ListedLine& line) {
        return vertex.files[line.file].shared && has_phrase(line.code, name);
    });
}

} // namespace

Stages::Stages(const Expansion& source) : _source(source) {
    if (source.artifact.moves) {
        _vertex = outline(source.vertex.lines);
        remove_unreached(_vertex, could_be_left_out);
        check_initialisers(_vertex, source);
    }
}

std::string Stages::vertex_source() const {
    return _vertex.empty() ? _source.vertex.text() : listing_of(_vertex, _source.vertex).text();
}

std::vector<uint32_t> Stages::translate_vertex() const {
    if (!_vertex.empty()) {
        return translate_reached(
            _vertex, _source.vertex, Stage::vertex,
            [](const Definition& function, const Fault&) { return could_be_left_out(function); });
    }

    Translation whole = translate(_source.vertex, Stage::vertex);
    if (whole.fault) {
        throw Error(problem_of(*whole.fault, _source.vertex));
    }
    return std::move(whole.spirv);
}

std::vector<uint32_t> Stages::translate_fragment() const {
    if (_vertex.empty()) {
        Translation whole = translate(_source.fragment, Stage::fragment);
        if (!whole.fault) {
            return std::move(whole.spirv);
        }
        if (!needs_vertex_stage(*whole.fault, _source)) {
            throw Error(problem_of(*whole.fault, _source.fragment));
        }
    }

    // What neither stage reaches stays in this one, so that its faults are still found.
    Names in_vertex;
    for (const Definition& definition : _vertex) {
        in_vertex.insert(definition.names.begin(), definition.names.end());
    }
    const auto is_optional = [&](const Definition& definition) {
        return could_be_left_out(definition) && declares_any(definition, in_vertex);
    };

    const auto is_excusable = [&](const Definition& function, const Fault& fault) {
        return is_optional(function) || needs_vertex_stage(fault, _source);
    };

    const Listing listing = preprocess(_source.fragment, Stage::fragment);
    std::vector<Definition> fragment = outline(listing.lines);
    remove_unreached(fragment, is_optional);
    return translate_reached(std::move(fragment), listing, Stage::fragment, is_excusable);
}

} // namespace sconce::shader_compiler
