/// Running an importer on a file where it lies.
#pragma once

#include <sconce/cpp/captures.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/importers.h>

#include <string>

namespace sconce::import {

/// Answers an importer's questions about the neighbours of the file at `path`.
class LooseCookery : public Provider {
public:
    /// `depth` counts the cooks that are waiting for this one.
    LooseCookery(Context context, Captures& captures, std::string path, sconce_writer dependencies,
                 int depth = 0);

    [[nodiscard]] sconce_source attach(sconce_source source) const;

private:
    void find(const char* reference, sconce_writer path, sconce_writer lasting) const;
    void artifact(const sconce_asset_request* given, sconce_writer out) const;

    /// The path of the file. A sub-asset's id gets its name.
    [[nodiscard]] std::string neighbour(Reference& reference) const;
    void depend_on(const std::string& path) const;

    Captures& _captures;
    std::string _path;
    sconce_writer _dependencies;
    int _depth;
    sconce_cookery _table;
};

/// The request's reference is a path. Where there is no such file, throws `SCONCE_NOT_FOUND`.
void cook_loose_file(Context context, Captures& captures, const sconce_asset_request& request,
                     sconce_writer out, sconce_writer dependencies, int depth = 0);

} // namespace sconce::import
