#include "source_files.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace sconce::tools {
namespace {

void collect_strings(const Json& value, std::string_view part, std::set<std::string>& out) {
    if (value.is(Json::Type::array) || value.is(Json::Type::object)) {
        for (const Json& child : value.is(Json::Type::array) ? value.items() : value.members()) {
            collect_strings(child, part, out);
        }
    } else if (value.is(Json::Type::string) && value.key() != "name" &&
               value.string().find(part) != std::string::npos) {
        out.insert(value.string());
    }
}

/// The paths in a JSON file that hold the output's file name. An image that belongs to an absent
/// plugin, or to a material that fails, is never asked for, and can only be found like this.
std::vector<std::string> namesakes_in(const std::string& document, const std::string& output) {
    const std::string name = from_path(to_path(output).filename());
    std::set<std::string> references;
    try {
        const std::string text = read_file(document, Json::max_bytes, "SCN032");
        if (text.find(name) != std::string::npos) {
            collect_strings(Json::parse(text, {}, "SCN032"), name, references);
        }
    } catch (const Error&) {
        // Its loader has reported why it cannot be read.
        return {};
    }

    std::vector<std::string> paths;
    for (const std::string& reference : references) {
        std::string path =
            reference.substr(0, reference.find('#', reference.rfind(name) + name.size()));
        std::replace(path.begin(), path.end(), '\\', '/');
        paths.push_back(from_path(to_path(document).parent_path() / to_path(path)));
    }
    return paths;
}

} // namespace

void refuse_to_overwrite(const std::string& source, const std::string& output) {
    std::error_code absent;
    if (std::filesystem::equivalent(to_path(source), to_path(output), absent)) {
        fail({.code = "SCN032",
              .message = fmt::format("the output would replace '{}', which is a source", source),
              .origin = {.file = output}});
    }
}

sconce_asset_source SourceFiles::table() {
    return {.self = this, .read = note};
}

sconce_status SourceFiles::note(void* self, const sconce_asset_request* request,
                                sconce_writer /*out*/) {
    auto& files = *static_cast<SourceFiles*>(self);
    const sconce_status status = files.context().guard([&] {
        if (files._recorded != nullptr) {
            files._recorded->emplace(request->reference, request->kind);
        }
    });
    return status == SCONCE_OK ? SCONCE_NOT_FOUND : status;
}

SourceFiles::Recording::Recording(SourceFiles& files) : _files(files) {
    _files._recorded = &_kinds;
}

SourceFiles::Recording::~Recording() {
    _files._recorded = nullptr;
}

void SourceFiles::Recording::protect_from(const std::string& output) const {
    std::error_code absent;
    if (!std::filesystem::exists(to_path(output), absent)) {
        return;
    }
    for (const auto& [path, kind] : _kinds) {
        refuse_to_overwrite(path, output);
        if (kind == "scene" || kind == "material") {
            for (const std::string& named : namesakes_in(path, output)) {
                refuse_to_overwrite(named, output);
            }
        }
    }
}

} // namespace sconce::tools
