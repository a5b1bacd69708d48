#include "rebaser.hpp"

#include "resources.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/material_references.hpp>

#include <algorithm>

namespace sconce::scene {
namespace {

namespace fs = std::filesystem;

/// With links resolved, since that is where ".." leads from.
fs::path folder_of(const std::string& file) {
    const fs::path folder = file.empty() ? fs::current_path() : to_path(file).parent_path();

    // The write reports a folder that cannot be reached.
    std::error_code ignored;
    return fs::weakly_canonical(fs::current_path() / folder / ".", ignored);
}

/// A leading '#' is a colour among a material's parameters, and "C:" is a drive.
bool is_relative_path(std::string_view text) {
    return !text.empty() && !text.starts_with("builtin:") && !text.starts_with("id:") &&
           text.find_first_of("/\\#") != 0 && text.substr(1, 1) != ":";
}

} // namespace

Rebaser::Rebaser(const std::string& from_file, const std::string& to_file)
    : _from(folder_of(from_file)), _to(folder_of(to_file)) {}

void Rebaser::rebase_reference(Json& value) const {
    const Json* written = value.is(Json::Type::object) ? value.find("path") : &value;
    if (written == nullptr || !written->is(Json::Type::string) ||
        !is_relative_path(written->string())) {
        return;
    }

    std::string path = written->string();
    std::replace(path.begin(), path.end(), '\\', '/');
    path = from_path((_from / to_path(path)).lexically_normal().lexically_proximate(_to));

    if (value.is(Json::Type::object)) {
        value.set("path", path);
    } else {
        // Assignment would drop the name that the value has in its object.
        value = Json::object().set(value.key(), path);
    }
}

void Rebaser::rebase_material(Json& value) const {
    if (!is_material_in_place(value)) {
        rebase_reference(value);
        return;
    }

    if (Json* shader = value.find("shader")) {
        rebase_reference(*shader);
    }

    if (const Json* parameters = value.find("parameters", Json::Type::object)) {
        // Finding each member by its name would take quadratic time.
        for (const Json& parameter : parameters->members()) {
            rebase_reference(const_cast<Json&>(texture_of_map(parameter)));
        }
    }
}

} // namespace sconce::scene
