#include "mendable_errors.hpp"

#include <sconce/commands.h>
#include <sconce/cpp/files.hpp>

#include <fmt/core.h>

#include <utility>

namespace sconce::tools {
namespace {

bool is_same_file(const std::string& first, const std::string& second) {
    std::error_code absent;
    return std::filesystem::equivalent(to_path(first), to_path(second), absent);
}

} // namespace

MendableErrors::MendableErrors(Context context)
    : Provider(context), _interceptor{.self = this, .take = take},
      _reloader{.self = this,
                .prepare = method<&MendableErrors::prepare>,
                .commit = method<&MendableErrors::commit>,
                .discard = method<&MendableErrors::discard>} {
    context.contribute(_interceptor);
    context.contribute(_reloader);
}

MendableErrors::Viewing::Viewing(MendableErrors& errors, std::string input) : _errors(errors) {
    _errors._input = std::move(input);
}

MendableErrors::Viewing::~Viewing() {
    _errors._input.clear();
    _errors._files.clear();
}

uint32_t MendableErrors::take(void* self, const sconce_diagnostic* diagnostic) {
    auto& errors = *static_cast<MendableErrors*>(self);
    const sconce_origin& origin = diagnostic->origin;
    if (std::this_thread::get_id() != errors._thread || errors._input.empty() ||
        diagnostic->severity != SCONCE_ERROR || origin.file == nullptr) {
        return 0;
    }

    const sconce_status status = errors.context().guard([&] {
        const std::string key = fmt::format(SCONCE_MENDABLE_KEY "view/{}:{}:{}/{}", origin.file,
                                            origin.line, origin.column, diagnostic->message);
        errors._files[key] = origin.file;

        sconce_diagnostic lasting = *diagnostic;
        lasting.key = key.c_str();
        sconce_report(errors.context().get(), &lasting);
    });
    return status == SCONCE_OK ? 1 : 0;
}

void MendableErrors::prepare(sconce_asset /*asset*/, const sconce_asset_info* next) {
    _reloading = _files.empty() ? "" : next->name;
}

void MendableErrors::commit() {
    const std::string name = std::exchange(_reloading, {});
    const bool is_scene = name.ends_with(".scene") || is_same_file(name, _input);

    std::erase_if(_files, [&](const auto& standing) {
        const auto& [key, file] = standing;
        const bool mended = is_scene || is_same_file(name, file);
        if (mended) {
            context().clear(key.c_str());
        }
        return mended;
    });
}

void MendableErrors::discard() {
    _reloading.clear();
}

} // namespace sconce::tools
