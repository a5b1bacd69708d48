#include "material_paths.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/material_references.hpp>

#include <algorithm>

namespace sconce::authoring {
namespace {

namespace fs = std::filesystem;

bool is_color(std::string_view text) {
    return text.starts_with('#') &&
           text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

Json written(const Reference& reference) {
    if (!reference.has_id || reference.path.empty()) {
        return reference.text();
    }
    Reference by_path = reference;
    by_path.has_id = false;
    return Json::object({{"id", reference.id}, {"path", by_path.text()}});
}

} // namespace

std::optional<Reference> texture_in(const Json& value) {
    const Json& texture = texture_of_map(value);
    if (!may_be_texture(value) || (texture.is(Json::Type::string) && is_color(texture.string()))) {
        return std::nullopt;
    }
    return Reference::parse(texture.reference());
}

void change_references(Json& material, const std::function<void(Reference&, Use)>& change) {
    const auto visit = [&](Json& holder, const std::string& key, Reference reference, Use use) {
        if (!reference.is_builtin()) {
            change(reference, use);
            holder.set(key, written(reference));
        }
    };
    visit(material, "shader", Reference::parse(material.at("shader").reference()), Use::shader);

    if (const Json* parameters = material.find("parameters")) {
        // Finding each member by its name would take quadratic time.
        for (const Json& member : parameters->members()) {
            if (const std::optional<Reference> texture = texture_in(member)) {
                Json holder = Json::object({{member.key(), member}});
                Json& value = *holder.find(member.key());
                const bool is_map = &texture_of_map(value) != &value;
                visit(is_map ? value : holder, is_map ? "texture" : member.key(), *texture,
                      Use::texture);
                const_cast<Json&>(member) = std::move(value);
            }
        }
    }

    Json* authoring = material.find("authoring");
    if (Json* inputs = authoring != nullptr ? authoring->find("inputs") : nullptr) {
        for (Json& input : inputs->items()) {
            visit(input, "path", {.path = input.at("path").string()}, Use::input);
        }
    }
}

fs::path resolve(const fs::path& folder, std::string written) {
    std::replace(written.begin(), written.end(), '\\', '/');
    const fs::path path = (folder / to_path(written)).lexically_normal();
    return path.has_filename() || !path.has_relative_path() ? path : path.parent_path();
}

std::string path_from(const fs::path& folder, const fs::path& file) {
    // Through a symbolic link, ".." does not lead back.
    std::error_code error;
    const fs::path plain = file.lexically_relative(folder);
    const fs::path real = fs::weakly_canonical(file, error);
    return from_path(error || fs::weakly_canonical(folder / plain, error) == real
                         ? plain
                         : fs::relative(file, folder));
}

void resolve_paths(Json& material, const fs::path& folder) {
    change_references(material, [&](Reference& reference, Use /*use*/) {
        if (!reference.path.empty()) {
            reference.path = from_path(resolve(folder, reference.path));
        }
    });
}

Json rebased(Json material, const fs::path& folder, const std::string& path) {
    const fs::path home = fs::absolute(to_path(path)).lexically_normal().parent_path();
    change_references(material, [&](Reference& reference, Use /*use*/) {
        if (!reference.path.empty()) {
            reference.path = path_from(home, resolve(folder, reference.path));
        }
    });
    return material;
}

} // namespace sconce::authoring
