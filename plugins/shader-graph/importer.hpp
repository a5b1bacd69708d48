#pragma once

#include "graph.hpp"

#include <sconce/cpp/plugin.hpp>
#include <sconce/documents.h>
#include <sconce/importers.h>

namespace sconce::shader_graph {

/// The artifact of kind "shader", made by whichever importer takes `.glsl` files. `name` is for
/// diagnostics.
std::string prepare(Context context, const Graph& graph, const Outputs& outputs,
                    const std::string& name);

/// Makes `.shader` files assets and documents.
class Importer : public Provider {
public:
    explicit Importer(Context context);

private:
    void cook(const sconce_source* given, sconce_writer out) const;
    void describe(const sconce_source* given, sconce_writer out) const;
    void fingerprint(sconce_writer out) const;
    void validate(const char* path, const char* text) const;

    sconce_importer _importer;
    sconce_document_kind _document_kind;
};

} // namespace sconce::shader_graph
