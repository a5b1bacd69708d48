#pragma once

#include "vertex_cache.hpp"

#include <sconce/cpp/plugin.hpp>
#include <sconce/cpp/shader_artifact.hpp>
#include <sconce/importers.h>

namespace sconce::shader_compiler {

/// Cooks `.glsl` files, with the includes that the context's plugins contribute.
class Importer : public Provider {
public:
    explicit Importer(Context context);

    [[nodiscard]] const sconce_importer& table() const { return _table; }

private:
    void cook(const sconce_source* source, sconce_writer out) const;
    void describe(const sconce_source* source, sconce_writer out) const;
    void fingerprint(sconce_writer out) const;
    [[nodiscard]] ShaderArtifact prepare(const sconce_source* given) const;

    sconce_importer _table;
    mutable VertexCache _cache;
};

} // namespace sconce::shader_compiler
