#include "source_file.hpp"

#include <sconce/catalogs.h>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::import {
namespace {

constexpr size_t max_meta_bytes = size_t{16} << 20;

bool has_id(const Json& holder, const std::string& id) {
    const Json* written = holder.find("id");
    return written != nullptr &&
           Reference::parse(std::string(id_prefix) + written->string()).id == id;
}

/// The name of the sub-asset that has the id, or an empty one for the file's own.
std::optional<std::string> find_in_meta(const std::string& path, const std::string& id) {
    try {
        const Json meta = Json::parse(read_file(path, max_meta_bytes, "AST011"), {}, "AST011");
        if (has_id(meta, id)) {
            return "";
        }
        for (const Json& part : meta.at("subAssets").items()) {
            if (has_id(part, id)) {
                return part.at("name").string();
            }
        }
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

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

Located locate_id(Context context, const std::string& id, const std::string& hint) {
    Located found;
    sconce_status status = SCONCE_NOT_FOUND;
    context.each<sconce_catalog>([&](const sconce_catalog& catalog) {
        if (status == SCONCE_NOT_FOUND && catalog.locate != nullptr) {
            status = catalog.locate(catalog.self, id.c_str(), hint.c_str(), append_to(found.path),
                                    append_to(found.part));
        }
    });

    if (status == SCONCE_NOT_FOUND && !hint.empty()) {
        if (std::optional<std::string> part = find_in_meta(hint + ".meta", id)) {
            return {hint, std::move(*part)};
        }
    }
    check(status);
    return found;
}

} // namespace sconce::import
