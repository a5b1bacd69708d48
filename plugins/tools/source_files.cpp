#include "source_files.hpp"

#include <sconce/cpp/files.hpp>

#include <fmt/core.h>

namespace sconce::tools {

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
            files._recorded->emplace(request->reference);
        }
    });
    return status == SCONCE_OK ? SCONCE_NOT_FOUND : status;
}

SourceFiles::Recording::Recording(SourceFiles& files) : _files(files) {
    _files._recorded = &_paths;
}

SourceFiles::Recording::~Recording() {
    _files._recorded = nullptr;
}

void SourceFiles::Recording::protect_from(const std::string& output) const {
    std::error_code absent;
    if (!std::filesystem::exists(to_path(output), absent)) {
        return;
    }
    for (const std::string& path : _paths) {
        refuse_to_overwrite(path, output);
    }
}

} // namespace sconce::tools
