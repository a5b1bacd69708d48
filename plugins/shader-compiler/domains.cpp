#include "domains.hpp"

#include "codes.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace sconce::shader_compiler {
namespace {

bool has_main(const ListedLine& line) {
    return has_phrase(line.code, "void main(");
}

std::optional<Domain> read_domain(const NamedDomain& named, const Includes& includes) {
    const FileName name{fmt::format("{}{}.glsl", shared_prefix, named.name), true};
    if (!includes.shared(name.text)) {
        return std::nullopt;
    }

    Expander expander(includes, {});
    expander.include(name, named.origin);
    const std::vector<ListedLine>& lines = expander.listing().lines;
    const auto main = std::find_if(lines.begin(), lines.end(), has_main);

    // A library that builds on a domain includes it too, but has code of its own.
    const auto is_own_code = [](const ListedLine& line) {
        return line.file == 0 && !is_directive(line.code);
    };
    if (main == lines.end() ||
        (main->file != 0 && std::any_of(lines.begin(), lines.end(), is_own_code))) {
        return std::nullopt;
    }

    const auto mentions = [&](std::string_view phrase) {
        return std::any_of(lines.begin(), lines.end(),
                           [&](const ListedLine& line) { return has_phrase(line.code, phrase); });
    };
    return Domain{.include = name,
                  .main_file = expander.listing().files[main->file].path,
                  .has_overrides = mentions("define SCONCE_DOMAIN_HAS_OVERRIDES"),
                  .calls_vertex = mentions("vertex()"),
                  .expands = mentions("SCONCE_EXPAND")};
}

[[noreturn]] void refuse_unknown(const NamedDomain& named, const Includes& includes) {
    std::vector<std::string> known;
    for (const std::string& include : includes.shared_names) {
        const NamedDomain candidate{from_path(to_path(include).stem()), named.origin};
        try {
            if (read_domain(candidate, includes)) {
                known.push_back(candidate.name);
            }
        } catch (const Error&) {
            // A broken include is reported to the shaders that use it, and this one does not.
            continue;
        }
    }

    const std::vector<std::string_view> names(known.begin(), known.end());
    refuse("SHD007", named.origin,
           fmt::format("'{}' is not a domain; the loaded plugins offer {}", named.name,
                       fmt::join(known, ", ")),
           suggest_name(named.name, names));
}

Domain require_domain(const NamedDomain& named, const Includes& includes) {
    std::optional<Domain> domain = read_domain(named, includes);
    if (!domain) {
        refuse_unknown(named, includes);
    }
    return std::move(*domain);
}

} // namespace

Domain find_domain(const std::vector<NamedDomain>& named, const std::string& shader,
                   const Includes& includes) {
    if (named.empty()) {
        refuse("SHD007", {.file = shader, .line = 1}, "the shader names no domain");
    }

    Domain first = require_domain(named.front(), includes);
    for (const NamedDomain& other : std::span(named).subspan(1)) {
        if (require_domain(other, includes).main_file != first.main_file) {
            refuse("SHD007", other.origin,
                   fmt::format("one shader cannot be for both '{}' and '{}'", named.front().name,
                               other.name),
                   "Write a shader for each, and put what they share in an include.");
        }
    }
    return first;
}

void check_no_other_domain(const Listing& source, const Domain& domain, std::string_view name) {
    for (const ListedLine& line : source.lines) {
        const ListedFile& file = source.files[line.file];
        if (!file.shared && file.path != domain.main_file && has_main(line)) {
            refuse("SHD007", source.origin_of(line), "the domain has the shader's main()",
                   "Rename this to fragment(), and write the colour to sconce_out.");
        }
        if (file.shared && file.path != domain.main_file && has_main(line)) {
            refuse("SHD007", file.included_at,
                   fmt::format("this brings in '{}', and the shader's domain is '{}'", file.path,
                               name),
                   "Remove the #include, or change `#pragma domain` to match it.");
        }
    }
}

} // namespace sconce::shader_compiler
