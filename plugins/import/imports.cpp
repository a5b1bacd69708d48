#include "imports.hpp"

#include "importer_choice.hpp"
#include "loose_cookery.hpp"
#include "near_miss.hpp"
#include "source_file.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce::import {
namespace {

SourceFile open_or_suggest(const std::string& path, const char* meta = nullptr) {
    try {
        return SourceFile(path, meta);
    } catch (Error& error) {
        if (const std::string other = is_missing(path) ? find_near_miss(path) : "";
            !other.empty()) {
            error.problem().fix = fmt::format("Did you mean '{}'?", other);
        }
        throw;
    }
}

} // namespace

void Imports::cook(const char* kind, const sconce_source* given, sconce_writer out) const {
    auto source = read_sized(given, "source");
    if (required_text(kind, "kind").empty()) {
        misuse("'kind' is empty");
    }
    if (source.bytes == nullptr && source.byte_count > 0) {
        misuse("'bytes' is null");
    }
    if (source.path == nullptr) {
        source.path = "<memory>";
        source.on_disk = 0;
    }
    if (source.meta != nullptr) {
        check_meta(source.meta, source.path);
    }

    const LooseCookery cookery(context(), _captures, source.path, source.dependencies);
    if (source.on_disk != 0 && source.cookery == nullptr) {
        source = cookery.attach(source);
    }

    const sconce_importer importer = choose_importer(context(), kind, source);
    check(importer.cook(importer.self, &source, out));
}

void Imports::describe(const char* path, sconce_writer out) const {
    const SourceFile file = open_or_suggest(std::string(required_text(path, "path")));
    const LooseCookery cookery(context(), _captures, path, {});
    const sconce_source source = cookery.attach(file.view(SCONCE_ROLE_COLOR));
    const sconce_importer importer = choose_importer(context(), {}, source);

    Json description = Json::object({{"kind", importer.kind}});
    if (importer.describe != nullptr) {
        std::string text;
        check(importer.describe(importer.self, &source, append_to(text)));

        const Json facts =
            Json::parse(text, {.file = fmt::format("<description of {}>", path)}, "PLG010");
        for (const Json& fact : facts.members()) {
            description.set(fact.key(), fact);
        }
    }
    write(out, description.dump());
}

void Imports::schema(const char* path, sconce_writer out) const {
    const SourceFile file = open_or_suggest(std::string(required_text(path, "path")), "{}");
    const sconce_importer importer = choose_importer(context(), {}, file.view(SCONCE_ROLE_COLOR));
    write(out,
          importer.schema != nullptr ? importer.schema : R"({"type": "object", "properties": {}})");
}

void Imports::settings(const char* path, const char* meta, sconce_writer out) const {
    const SourceFile file = open_or_suggest(std::string(required_text(path, "path")), meta);
    const LooseCookery cookery(context(), _captures, path, {});
    const sconce_source source = cookery.attach(file.view(SCONCE_ROLE_COLOR));
    const sconce_importer importer = choose_importer(context(), {}, source);
    if (importer.settings == nullptr) {
        write(out, "{}");
        return;
    }
    check(importer.settings(importer.self, &source, out));
}

void Imports::choose(const char* kind, const sconce_source* given, sconce_importer* out) const {
    const auto source = read_sized(given, "source");
    required(source.path, "path");
    write_sized(out, choose_importer(context(), required_text(kind, "kind"), source));
}

} // namespace sconce::import
