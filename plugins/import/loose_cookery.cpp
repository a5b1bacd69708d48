#include "loose_cookery.hpp"

#include "importer_choice.hpp"
#include "source_file.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <algorithm>

namespace sconce::import {
namespace {

constexpr int max_depth = 8;

} // namespace

LooseCookery::LooseCookery(Context context, Captures& captures, std::string path,
                           sconce_writer dependencies, int depth)
    : Provider(context), _captures(captures), _path(std::move(path)), _dependencies(dependencies),
      _depth(depth), _table{.self = this,
                            .find = method<&LooseCookery::find>,
                            .artifact = method<&LooseCookery::artifact>} {}

sconce_source LooseCookery::attach(sconce_source source) const {
    source.dependencies = _dependencies;
    source.cookery = &_table;
    return source;
}

void LooseCookery::depend_on(const std::string& path) const {
    if (_dependencies.write != nullptr) {
        write(_dependencies, path);
    }
}

std::string LooseCookery::neighbour(Reference& reference) const {
    std::string written = reference.path;
    std::replace(written.begin(), written.end(), '\\', '/');
    std::string path = from_path(to_path(_path).parent_path() / to_path(written));
    if (reference.has_id) {
        depend_on(path + ".meta");
        Located found = locate_id(context(), reference.id, path);
        path = std::move(found.path);
        if (!found.part.empty()) {
            reference.part = std::move(found.part);
            reference.has_part = true;
        }
    }
    depend_on(path);

    std::error_code ignored;
    if (!std::filesystem::is_regular_file(to_path(path), ignored)) {
        throw Failure(SCONCE_NOT_FOUND);
    }
    return path;
}

void LooseCookery::find(const char* reference, sconce_writer path, sconce_writer lasting) const {
    Reference parsed = Reference::parse(required_text(reference, "reference"));
    write(path, neighbour(parsed));
    write(lasting, parsed.text());
}

void LooseCookery::artifact(const sconce_asset_request* given, sconce_writer out) const {
    auto request = read_sized(given, "request");
    Reference reference = Reference::parse(required_text(request.reference, "reference"));
    const std::string path = neighbour(reference);
    if (_depth >= max_depth) {
        throw Failure(SCONCE_TOO_LARGE);
    }
    depend_on(path + ".meta");
    request.reference = path.c_str();
    std::vector<Problem> unheard;
    const bool cooked = _captures.collect(unheard, [&] {
        cook_loose_file(context(), _captures, request, out, _dependencies, _depth + 1);
    });
    check(cooked ? SCONCE_OK : SCONCE_FAILED);
}

void cook_loose_file(Context context, Captures& captures, const sconce_asset_request& request,
                     sconce_writer out, sconce_writer dependencies, int depth) {
    const std::string path(required_text(request.reference, "reference"));
    if (is_missing(path)) {
        throw Failure(SCONCE_NOT_FOUND);
    }

    const SourceFile file(path);
    const LooseCookery cookery(context, captures, path, dependencies, depth);
    sconce_source source = cookery.attach(file.view(request.role));
    source.options = request.options;
    const sconce_importer importer = choose_importer(context, required_text(request.kind, "kind"),
                                                     source, Origin::from(&request.origin));

    // What an importer does not find, such as an include, must not pass for this file's absence.
    const sconce_status status = importer.cook(importer.self, &source, out);
    check(status == SCONCE_NOT_FOUND ? SCONCE_INVALID : status);
}

} // namespace sconce::import
