#include "expansion.hpp"

#include "codes.hpp"
#include "domains.hpp"
#include "front_end.hpp"
#include "generated_code.hpp"
#include "outline.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sconce::shader_compiler {
namespace {

using Kind = Definition::Kind;

/// Puts generated code around a source's lines.
struct Frame {
    const Declarations& declarations;
    std::span<const std::string> variants;
    Loading loading;
    bool moves = false;

    [[nodiscard]] Listing around(Listing listing, size_t material_line, Stage stage) const {
        std::vector<ListedLine>& lines = listing.lines;
        const auto insert = [&](size_t at, const std::vector<ListedLine>& more) {
            lines.insert(lines.begin() + static_cast<ptrdiff_t>(at), more.begin(), more.end());
        };

        // In the vertex stage, overrides are not known before main() has begun.
        Loading here = loading;
        here.early = loading.early && stage == Stage::fragment;

        insert(lines.size(), loader_lines(declarations, here));
        insert(material_line, parameter_lines(declarations, here));
        insert(0, head_lines(declarations, variants));
        insert(0, {{"#version 330"},
                   {stage == Stage::vertex ? "#define SCONCE_VERTEX 1" : ""},
                   {moves ? "#define SCONCE_HAS_VERTEX 1" : ""}});
        listing.domain = declarations.domains().front().origin;
        return listing;
    }
};

void check_expand(const Declarations& declarations, const Domain& domain) {
    for (const auto& [parameter, origin, file] : declarations.parameters()) {
        if (parameter.expands && !domain.expands) {
            refuse("SHD013", origin,
                   fmt::format("the domain '{}' has no quad for @expand to grow",
                               declarations.domains().front().name),
                   "Remove @expand.");
        }
    }
}

/// A variant is a macro, so it would rewrite a plugin's own use of the name.
void check_variant_names(const Declarations& declarations, const Listing& source) {
    for (const auto& [name, file, number] : declarations.variants()) {
        for (const ListedLine& line : source.lines) {
            if (source.files[line.file].shared && !source.files[file].shared &&
                !is_directive(line.code) && has_phrase(line.code, name)) {
                refuse("SHD005", {.file = source.files[file].path, .line = number},
                       fmt::format("'{}' uses the name '{}' already", source.files[line.file].path,
                                   name),
                       "Rename the variant. A name in capitals, such as GREY, is safe.");
            }
        }
    }
}

/// The lines of all files but the domain's own.
std::vector<ListedLine> lines_outside(const Listing& source, const Listing& domain) {
    std::vector<bool> in_domain(domain.files.size());
    for (const ListedLine& line : domain.lines) {
        in_domain[line.file] = in_domain[line.file] || line.number != 0;
    }

    std::vector<ListedLine> lines;
    std::copy_if(source.lines.begin(), source.lines.end(), std::back_inserter(lines),
                 [&](const ListedLine& line) { return !in_domain[line.file]; });
    return lines;
}

bool is_hook(const Definition& function) {
    const auto rest = std::span(function.words).subspan(function.name_at + 2);
    return function.name_at > 0 && function.words[function.name_at - 1] == "void" &&
           (rest[0] == ")" || (rest[0] == "void" && rest[1] == ")"));
}

/// Where a preprocessed listing defines `void vertex()`, if it does.
std::optional<Origin> find_hook(const Listing& listing) {
    const Definition* namesake = nullptr;
    bool called = false;
    std::optional<Origin> hook;

    const std::vector<Definition> definitions = outline(listing.lines);
    for (const Definition& definition : definitions) {
        const ListedLine& first = definition.lines.front();
        if (definition.kind == Kind::unfinished) {
            refuse("SHD001", listing.origin_of(first), "what starts here lacks a closing '}'",
                   "Pair each '{' in it with a '}'.");
        }

        const bool is_function = definition.kind == Kind::function;
        if (is_function && definition.names.front() == "vertex(") {
            hook = is_hook(definition) ? listing.origin_of(first) : hook;
            namesake = &definition;
        } else if (!listing.files[first.file].shared) {
            called = called || names_used_by(definition).contains("vertex(");
        }
    }

    if (!hook && namesake != nullptr && !called) {
        refuse("SHD013", listing.origin_of(namesake->lines.front()),
               "nothing calls this vertex(), since the hook takes nothing and returns nothing",
               "Write `void vertex()`, and change sconce_position in it.");
    }
    return hook;
}

} // namespace

Expansion expand(const SourceFile& shader, const Includes& includes,
                 std::span<const std::string> variants) {
    const ListedFile own_file{.path = shader.path, .included_at = {.file = shader.path}};
    std::optional<Expander> source(std::in_place, includes, std::vector{own_file});
    source->add_shader(shader);

    const Domain domain = find_domain(source->declarations().domains(), shader.path, includes);
    const NamedDomain named = source->declarations().domains().front();
    check_no_other_domain(source->listing(), domain, named.name);

    // The domain is known only at the end, and its include must come before what uses it.
    if (!source->opens_with(domain.include)) {
        source.emplace(includes, std::vector{own_file});
        source->include(domain.include, named.origin);
        source->add_shader(shader);
    }
    const Listing& whole = source->listing();
    Expander domain_alone(includes, whole.files);
    domain_alone.include(domain.include, named.origin);

    Declarations declarations = source->declarations();
    check_expand(declarations, domain);
    check_variant_names(declarations, whole);
    if (domain.has_overrides) {
        declarations.add_override_hints();
    }
    Expansion expansion{.artifact = declarations.describe()};

    const std::vector<ListedLine> own_lines = lines_outside(whole, domain_alone.listing());
    Frame frame{declarations, variants};
    frame.loading.overrides =
        domain.has_overrides &&
        std::ranges::any_of(expansion.artifact.parameters, &ShaderParameter::instance);
    frame.loading.early =
        frame.loading.overrides && std::ranges::any_of(outline(own_lines), is_computed_global);

    // A macro or a variant may decide whether there is a hook, so the preprocessor is asked.
    const auto names_hook = [](const ListedLine& line) {
        return has_phrase(line.code, "vertex") || has_phrase(line.code, "##");
    };
    if (std::ranges::any_of(own_lines, names_hook)) {
        frame.moves = true;
        expansion.vertex =
            preprocess(frame.around(whole, source->material_line(), Stage::vertex), Stage::vertex);
        const std::optional<Origin> hook = find_hook(expansion.vertex);
        if (hook && !domain.calls_vertex) {
            refuse("SHD013", *hook,
                   fmt::format("the domain '{}' has no corners for vertex() to move", named.name),
                   "Remove vertex(), and shift the place that fragment() reads from instead.");
        }
        frame.moves = hook.has_value();
    }

    expansion.artifact.moves = frame.moves;
    expansion.fragment = frame.around(whole, source->material_line(), Stage::fragment);
    if (!frame.moves) {
        const Listing& listing = domain_alone.listing();
        frame.loading = {.overrides = frame.loading.overrides, .only_expand = true};
        expansion.vertex = frame.around(listing, listing.lines.size(), Stage::vertex);
    }
    return expansion;
}

} // namespace sconce::shader_compiler
