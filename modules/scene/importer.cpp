#include "importer.hpp"

#include "file_format.hpp"

#include <sconce/cpp/references.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::scene {
namespace {

std::string_view text_of(const sconce_source& source) {
    return {static_cast<const char*>(source.bytes), source.byte_count};
}

std::string path_of(const sconce_source& source) {
    return source.path != nullptr ? source.path : "";
}

/// A glTF file has "nodes" too, and is known by its "asset".
bool has_scene_content(std::string_view text) {
    const Json document = Json::parse(text, {}, "SCN001");
    return document.find("nodes") != nullptr && document.find("asset") == nullptr;
}

uint32_t accepts(void* /*self*/, const sconce_source* given) {
    try {
        const sconce_source source = read_sized(given, "source");
        return has_extension(path_of(source), ".scene") || has_scene_content(text_of(source)) ? 1
                                                                                              : 0;
    } catch (const std::exception&) {
        return 0;
    }
}

size_t count_nodes(const std::vector<Json>& nodes) {
    size_t count = nodes.size();
    for (const Json& node : nodes) {
        const Json* children = node.is(Json::Type::object) ? node.find("children") : nullptr;
        if (children != nullptr && children->is(Json::Type::array)) {
            count += count_nodes(children->items());
        }
    }
    return count;
}

} // namespace

sconce_importer Importer::table() {
    return {.self = this,
            .kind = "scene",
            .accepts = accepts,
            .cook = method<&Importer::cook>,
            .describe = method<&Importer::describe>};
}

void Importer::cook(const sconce_source* source, sconce_writer out) const {
    write(out, text_of(read_sized(source, "source")));
}

void Importer::describe(const sconce_source* source, sconce_writer out) const {
    const sconce_source given = read_sized(source, "source");
    const Json document = parse_scene(text_of(given), path_of(given));
    write(out, Json::object({{"nodes", count_nodes(document.at("nodes").items())}}).dump());
}

} // namespace sconce::scene
