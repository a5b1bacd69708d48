#include "image_settings.hpp"

#include "json_edits.hpp"
#include "kinds.hpp"
#include "project_references.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/projects.h>

#include <fmt/core.h>

namespace sconce::documents {
namespace {

namespace fs = std::filesystem;

std::string pointer_to(const std::string& key) {
    return pointer_text(Pointer{"settings", key});
}

/// The image, where its .meta was named.
std::string source_of(std::string path) {
    constexpr std::string_view extension = ".meta";
    std::replace(path.begin(), path.end(), '\\', '/');
    path.resize(path.size() - (has_extension(path, extension) ? extension.size() : 0));
    return path;
}

bool has_type(const Json& rules, std::string_view name) {
    const Json* type = rules.find("type");
    return type != nullptr && type->is(Json::Type::string) && type->string() == name;
}

bool is_file(const fs::path& path) {
    std::error_code absent;
    return fs::is_regular_file(path, absent);
}

/// As the image's .meta would hold it.
std::string reference_to(const std::string& image, const std::string& word) {
    Reference reference = Reference::parse(word);
    if (word == "none" || reference.has_id || reference.is_builtin()) {
        return word;
    }

    // A shell completes paths from the working directory.
    std::replace(reference.path.begin(), reference.path.end(), '\\', '/');
    const fs::path folder = to_path(identity_of(image)).parent_path();
    const fs::path given = to_path(reference.path);
    if (is_file(given) && (given.is_absolute() || !is_file(folder / given))) {
        reference.path =
            from_path(to_path(identity_of(reference.path)).lexically_proximate(folder));
    }
    return reference.text();
}

bool has_id(Context context, const std::string& path) {
    const auto& projects = context.require<sconce_projects>();
    std::string id;
    return projects.id_of(projects.self, path.c_str(), append_to(id)) == SCONCE_OK;
}

Json schema_of(Context context, const std::string& path) {
    const auto& imports = context.require<sconce_imports>();
    std::string text;
    check(imports.schema(imports.self, path.c_str(), append_to(text)));
    return Json::parse(text, {}, "PLG010");
}

} // namespace

Json settings_schema(Context context, const std::string& path) {
    if (!path.empty()) {
        return schema_of(context, source_of(path));
    }

    std::string text;
    context.each<sconce_importer>([&](const sconce_importer& importer) {
        if (importer.kind != nullptr && importer.kind == std::string_view("texture") &&
            importer.schema != nullptr) {
            text = importer.schema;
        }
    });
    if (text.empty()) {
        fail({.code = "AST012",
              .message = "no loaded plugin imports images",
              .fix = "Load the plugin 'texture-import'.",
              .status = SCONCE_UNSUPPORTED});
    }
    return Json::parse(text, {}, "PLG010");
}

void prepare_map(Context context, const std::string& image, const std::string& key,
                 const std::string& word) {
    const std::string source = source_of(image);
    const Reference reference = Reference::parse(reference_to(source, word));
    const fs::path file = to_path(source).parent_path() / to_path(reference.path);
    if (!is_channel(key) || word == "none" || reference.has_id || !is_file(to_path(source)) ||
        !is_file(file)) {
        return;
    }

    const std::string map = from_path(file);
    const auto& imports = context.require<sconce_imports>();
    std::string text;
    check(imports.describe(imports.self, map.c_str(), append_to(text)));
    if (const std::string kind = Json::parse(text, {}, "PLG010").at("kind").string();
        kind != "texture") {
        fail({.code = "TEX001",
              .message = fmt::format("a map must be an image, and this is a {}", kind),
              .fix = "Name an image.",
              .origin = {.file = map}});
    }

    const auto* projects = context.find<sconce_projects>();
    if (projects != nullptr && !is_file(to_path(map + ".meta")) &&
        identity_of(map) != identity_of(source) &&
        projects->find(projects->self, map.c_str(), append_to(text)) == SCONCE_OK) {
        const Edit role{.pointer = pointer_to("role"),
                        .value = Json(key == "emission" ? "emission-rgb" : key).dump()};
        OpenFile(context, map + ".meta", nullptr).edit_and_save({&role, 1});
    }
}

ImageSettings::ImageSettings(Context context, const sconce_invocation& invocation, std::string path,
                             KeptFiles& kept)
    : _context(context), _path(source_of(std::move(path))), _schema(schema_of(context, _path)),
      _in_project(open_project_of(context, invocation, _path) && has_id(context, _path)),
      _meta(context, _path + ".meta", invocation.lasting != 0 ? &kept : nullptr) {}

Json ImageSettings::written() const {
    const Json whole = _meta.get("");
    const Json* settings = whole.find("settings", Json::Type::object);
    return settings != nullptr ? *settings : Json::object();
}

Json ImageSettings::effective() const {
    // Where the text is saved, the importer reads the file, and its diagnostics have true lines.
    const bool dirty = (_meta.info().state & SCONCE_DOCUMENT_DIRTY) != 0;
    const std::string unsaved = dirty ? _meta.get("").pretty() : "";

    const auto& imports = _context.require<sconce_imports>();
    std::string text;
    check(imports.settings(imports.self, _path.c_str(), dirty ? unsaved.c_str() : nullptr,
                           append_to(text)));
    return Json::parse(text, {}, "PLG010");
}

void ImageSettings::require_known(const std::string& key) const {
    const Json& properties = _schema.at("properties");
    if (properties.find(key) != nullptr) {
        return;
    }

    const std::vector<std::string_view> names = keys_of(properties);
    fail({.code = "TEX001",
          .message = fmt::format("there is no setting '{}'", key),
          .fix = names.empty() ? "This kind of file has no settings." : suggest_name(key, names),
          .origin = {.file = _path}});
}

Edit ImageSettings::setting(const std::string& key, const std::string& word) const {
    require_known(key);
    const Json& rules = _schema.at("properties").at(key);
    Json value = word;
    if (is_channel(key)) {
        value = word.starts_with('{') ? value_of_word(word) : Json(reference_to(_path, word));
    } else if (has_type(rules, "array") && !word.starts_with('[')) {
        value = value_of_word('[' + word + ']');
    } else if (!has_type(rules, "string")) {
        value = value_of_word(word);
    }
    return {.pointer = pointer_to(key), .value = value.dump()};
}

std::vector<Edit> ImageSettings::removals(std::span<const std::string> keys) const {
    const Json settings = written();
    for (const std::string& key : keys) {
        if (settings.find(key) == nullptr) {
            require_known(key);
        }
    }

    std::vector<Edit> edits;
    for (const Json& member : settings.members()) {
        const std::string& key = member.key();
        if (keys.empty() ? _schema.at("properties").find(key) != nullptr
                         : std::count(keys.begin(), keys.end(), key) > 0) {
            edits.push_back({.operation = SCONCE_EDIT_REMOVE, .pointer = pointer_to(key)});
        }
    }
    return edits;
}

} // namespace sconce::documents
