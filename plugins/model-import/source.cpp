#include "source.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::model_import {

Source::Source(Context context, const sconce_source& source)
    : _context(context), _cookery(source), _path(required_text(source.path, "path")),
      _bytes(contents_as_text(source)), _on_disk(source.on_disk != 0),
      _self(from_path(to_path(_path).filename())) {
    if (source.id != nullptr && *source.id != '\0') {
        _self = Reference{.id = source.id, .path = _self, .has_id = true}.whole();
    }
}

std::string Source::read(const std::string& written, const char* code, uint64_t limit) const {
    if (!_on_disk) {
        refuse(code, fmt::format("'{}' cannot be read, as the model is in no folder", written));
    }
    std::string relative = written;
    std::replace(relative.begin(), relative.end(), '\\', '/');
    const std::string path = from_path(to_path(_path).parent_path() / to_path(relative));
    _cookery.depend_on(path);

    try {
        std::string bytes = read_file(path, limit, code);
        _cookery.refer({.kind = "file", .reference = relative});
        return bytes;
    } catch (const Error& error) {
        refuse(code, error.problem().status == SCONCE_NOT_FOUND
                         ? fmt::format("the file '{}' is missing", written)
                         : fmt::format("'{}': {}", written, error.what()));
    }
}

std::string Source::reference_to(const std::string& part) const {
    return part.empty() ? _self : _self + '#' + part;
}

void Source::spend(uint64_t bytes) {
    if (bytes > max_model_bytes - _spent) {
        fail({.code = "MDL006",
              .message = fmt::format("the model would take more than the limit of {} MiB",
                                     max_model_bytes >> 20),
              .origin = {.file = _path},
              .status = SCONCE_TOO_LARGE});
    }
    _spent += bytes;
}

void Source::check_count(size_t count, size_t limit, std::string_view plural) const {
    if (count > limit) {
        fail({.code = "MDL006",
              .message = fmt::format("the model has more than {} {}", limit, plural),
              .origin = {.file = _path},
              .status = SCONCE_TOO_LARGE});
    }
}

void Source::refuse(const char* code, std::string message, std::string fix) const {
    fail({.code = code,
          .message = std::move(message),
          .fix = std::move(fix),
          .origin = {.file = _path}});
}

void Source::warn(const char* code, std::string message, std::string fix) const {
    _context.warn({.code = code,
                   .message = std::move(message),
                   .fix = std::move(fix),
                   .origin = {.file = _path}});
}

bool is_remote(std::string_view uri) {
    const size_t end = uri.find_first_of(":/\\");
    return uri.starts_with("//") || uri.starts_with("\\\\") ||
           (end != std::string_view::npos && end > 1 && uri[end] == ':');
}

std::string clean_name(std::string_view name) {
    std::string clean;
    while (!name.empty()) {
        const std::string_view before = name;
        const uint32_t character = take_character(name);
        if (character < ' ' || character == 0x7F) {
            clean += '_';
        } else if (character != replacement_character || before.starts_with("\uFFFD")) {
            clean += before.substr(0, before.size() - name.size());
        } else {
            const auto byte = static_cast<uint8_t>(before.front());
            clean += {static_cast<char>(0xC0 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3F))};
            name = before.substr(1);
        }
    }
    return clean;
}

} // namespace sconce::model_import
