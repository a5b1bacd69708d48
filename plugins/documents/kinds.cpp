#include "kinds.hpp"

#include "document.hpp"
#include "json_edits.hpp"

#include <sconce/components.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

#include <fmt/format.h>

namespace sconce::documents {
namespace {

using Tokens = std::span<const std::string>;

constexpr std::string_view meta_extension = ".meta";
constexpr const char* blank_meta = "{\n  \"format\": 1,\n  \"settings\": {}\n}\n";

/// A file keeps a value that fits no parameter of its shader, but an edit may not write one.
constexpr const char* misfit_codes[] = {"SHD021", "SCN012", nullptr};
/// Nor a channel that does not resolve.
constexpr const char* lost_channel_codes[] = {"TEX002", nullptr};

bool is_material_reference(Tokens tokens) {
    return (tokens.size() == 1 && tokens[0] == "shader") ||
           (tokens.size() == 2 && tokens[0] == "parameters") ||
           (tokens.size() == 3 && tokens[0] == "parameters" && tokens[2] == "texture");
}

/// `tokens` start with a component's name and a field's.
bool is_component_reference(Context context, Tokens tokens) {
    if (tokens[0] == "PostProcess") {
        return tokens.size() >= 4 && tokens[3] == "effect" &&
               (tokens.size() == 4 || is_material_reference(tokens.subspan(4)));
    }

    const std::optional<uint32_t> type = field_type(context, tokens[0], tokens[1]);
    const Tokens inside = tokens.subspan(2);
    if (type == SCONCE_FIELD_MATERIAL) {
        return inside.empty() || is_material_reference(inside);
    }
    if (type == SCONCE_FIELD_MATERIAL_LIST) {
        return inside.size() == 1 || (!inside.empty() && is_material_reference(inside.subspan(1)));
    }
    if (type == SCONCE_FIELD_FRAME_LIST) {
        return inside.size() == 1;
    }
    return (type == SCONCE_FIELD_TEXTURE || type == SCONCE_FIELD_ASSET) && inside.empty();
}

bool is_scene_reference(Context context, Tokens tokens) {
    for (const char* list = "nodes"; tokens.size() > 2 && tokens[0] == list; list = "children") {
        tokens = tokens.subspan(2);
        if (tokens[0] == "instance") {
            return tokens.size() == 1;
        }
        if (tokens[0] == "components") {
            return tokens.size() > 2 && is_component_reference(context, tokens.subspan(1));
        }
    }
    return false;
}

bool is_setting_reference(Tokens tokens) {
    if (tokens.size() > 4 && tokens[1] == "edits" && tokens[3] == "fields") {
        return is_material_reference(tokens.subspan(4));
    }
    return tokens.size() == 2 && tokens[0] == "settings" && is_channel(tokens[1]);
}

/// A table's `is_reference`.
template <auto Test>
uint32_t test_pointer(void* self, const char* pointer) noexcept {
    const Context context = static_cast<Kinds*>(self)->context();
    bool found = false;
    context.guard([&] {
        const Pointer tokens = parse_pointer(required_text(pointer, "pointer"));
        if constexpr (std::is_invocable_v<decltype(Test), Tokens>) {
            found = Test(tokens);
        } else {
            found = Test(context, tokens);
        }
    });
    return found ? 1 : 0;
}

/// Empty where the file has none, or cannot be read.
std::string saved_id(const std::string& path) {
    try {
        return Json::parse(contents_of(path).value_or(""), {}, "AST011").at("id").string();
    } catch (const Error&) {
        return {};
    }
}

/// Whether the text is only a piece of other files, as an include is.
bool is_piece(const sconce_imports& imports, const char* path, std::string_view text) {
    const sconce_source source{.path = path, .bytes = text.data(), .byte_count = text.size()};
    sconce_importer importer{};
    check(imports.choose(imports.self, "shader", &source, &importer));
    return importer.accepts(importer.self, &source) == SCONCE_ACCEPT_IF_ASKED;
}

} // namespace

bool is_channel(std::string_view key) {
    return key == "normal" || key == "height" || key == "emission";
}

std::optional<uint32_t> field_type(Context context, const std::string& component_name,
                                   const std::string& field_name) {
    std::optional<uint32_t> type;
    context.each<sconce_component>([&](const sconce_component& component) {
        if (component.name == nullptr || component.name != component_name ||
            component.fields == nullptr) {
            return;
        }
        for (size_t index = 0; index < component.field_count; ++index) {
            const auto& field = *reinterpret_cast<const sconce_field*>(
                reinterpret_cast<const std::byte*>(component.fields) +
                index * component.field_stride);
            if (field.name != nullptr && field.name == field_name) {
                type = field.type;
            }
        }
    });
    return type;
}

Kinds::Kinds(Context context)
    : Provider(context), _tables{{.self = this,
                                  .name = "scene",
                                  .extension = ".scene",
                                  .validate = method<&Kinds::validate_scene>,
                                  .strict_codes = misfit_codes,
                                  .is_reference = test_pointer<is_scene_reference>},
                                 {.self = this,
                                  .name = "material",
                                  .extension = ".material",
                                  .validate = method<&Kinds::validate_material>,
                                  .strict_codes = misfit_codes,
                                  .is_reference = test_pointer<is_material_reference>},
                                 {.plain = 1,
                                  .self = this,
                                  .name = "shader",
                                  .extension = ".glsl",
                                  .validate = method<&Kinds::validate_shader>},
                                 {.self = this,
                                  .name = "settings",
                                  .extension = meta_extension.data(),
                                  .blank = blank_meta,
                                  .validate = method<&Kinds::validate_meta>,
                                  .strict_codes = lost_channel_codes,
                                  .is_reference = test_pointer<is_setting_reference>}} {
    // What cannot be validated is no document.
    if (context.find<sconce_scenes>() != nullptr) {
        context.contribute(_tables[0]);
    }
    if (context.find<sconce_materials>() != nullptr) {
        context.contribute(_tables[1]);
    }
    context.contribute(_tables[2]);
    context.contribute(_tables[3]);
}

void Kinds::validate_scene(const char* path, const char* /*text*/) const {
    const auto& scenes = context().require<sconce_scenes>();
    own(scenes, scenes.load, scenes.destroy, path);
}

void Kinds::validate_material(const char* path, const char* text) const {
    const auto& materials = context().require<sconce_materials>();
    const sconce_origin origin{.file = path};
    own(materials, materials.create, materials.release, text, &origin);
}

void Kinds::validate_shader(const char* path, const char* text) const {
    // An include does not compile alone. A shader that loses its domain does not become one.
    const auto& imports = context().require<sconce_imports>();
    if (is_piece(imports, path, text) && is_piece(imports, path, contents_of(path).value_or(""))) {
        return;
    }

    const sconce_source source{
        .path = path, .bytes = text, .byte_count = std::string_view(text).size(), .on_disk = 1};
    std::string artifact;
    check(imports.cook(imports.self, "shader", &source, append_to(artifact)));
}

void Kinds::validate_meta(const char* path, const char* text) const {
    const Json meta = Json::parse(text, {.file = path}, "AST011");
    const Json* id = meta.find("id");
    if (const std::string saved = saved_id(path);
        !saved.empty() && (id == nullptr || id->string() != saved)) {
        (id != nullptr ? *id : meta)
            .refuse(fmt::format("the id must stay {}, which references name", saved),
                    "Leave \"id\" as it is in the file.");
    }

    const std::string_view name = path;
    const std::string source(name.substr(0, name.size() - meta_extension.size()));
    const auto& imports = context().require<sconce_imports>();
    std::string settings;
    check(imports.settings(imports.self, source.c_str(), text, append_to(settings)));
}

sconce_document_kind kind_of(Context context, const std::string& path) {
    std::optional<sconce_document_kind> found;
    std::vector<std::string_view> extensions;
    context.each<sconce_document_kind>([&](const sconce_document_kind& kind) {
        if (kind.name != nullptr && kind.extension != nullptr && kind.validate != nullptr) {
            extensions.emplace_back(kind.extension);
            found = has_extension(path, kind.extension) ? kind : found;
        }
    });

    if (!found) {
        fail({.code = "AST101",
              .message = "no loaded plugin edits this kind of file",
              .fix = fmt::format("Name a file that ends with one of {}. An image's settings are in "
                                 "its .meta; `texture set` edits them.",
                                 fmt::join(extensions, ", ")),
              .origin = {.file = path},
              .status = SCONCE_UNSUPPORTED});
    }
    return *found;
}

} // namespace sconce::documents
