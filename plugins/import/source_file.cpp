#include "source_file.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>

namespace sconce::import {
namespace {

constexpr size_t max_meta_bytes = size_t{16} << 20;

} // namespace

SourceFile::SourceFile(std::string path, const char* meta)
    : _path(std::move(path)), _bytes(read_file(_path, SCONCE_MAX_IMAGE_BYTES, "AST010")) {
    if (meta != nullptr) {
        _meta = meta;
        check_meta(meta, _path);
    } else if (const std::string meta_path = _path + ".meta"; !is_missing(meta_path)) {
        _meta = read_file(meta_path, max_meta_bytes, "AST011");
        check_meta(*_meta, _path);
    }
}

sconce_source SourceFile::view(uint32_t role) const {
    return {.role = role,
            .path = _path.c_str(),
            .bytes = _bytes.data(),
            .byte_count = _bytes.size(),
            .meta = _meta ? _meta->c_str() : nullptr,
            .on_disk = 1};
}

bool is_missing(const std::string& path) {
    std::error_code error;
    const auto type = std::filesystem::status(to_path(path), error).type();
    return type == std::filesystem::file_type::not_found || error == std::errc::filename_too_long;
}

void check_meta(std::string_view text, const std::string& path) {
    Json::parse(text, {.file = path + ".meta"}, "AST011").check_format(1);
}

} // namespace sconce::import
