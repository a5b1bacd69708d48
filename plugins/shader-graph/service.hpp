#pragma once

#include "graph.hpp"

#include <sconce/assets.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/plugin.hpp>

namespace sconce::shader_graph {

/// `sconce_graphs`.
class Service : public Provider {
public:
    explicit Service(Context context);

private:
    void create(sconce_graph* out);
    void destroy(sconce_graph graph);
    void add(sconce_graph graph, const char* type, const char* literals, const sconce_term* inputs,
             size_t count, sconce_term* out);
    void read(sconce_graph graph, const char* text, const sconce_origin* origin,
              sconce_graph_outputs* out);
    void emit(sconce_graph graph, const sconce_graph_outputs* given, uint32_t form,
              sconce_writer out) const;
    void create_material(sconce_graph graph, const sconce_graph_outputs* given,
                         sconce_material* out);
    void catalogue(sconce_writer out) const;

    [[nodiscard]] Wire wire_of(sconce_graph graph, sconce_term term) const;
    [[nodiscard]] sconce_term term_of(sconce_graph graph, Wire wire) const;
    [[nodiscard]] Outputs outputs_of(sconce_graph graph, const sconce_graph_outputs* given) const;

    /// A shader from code has no file. It is an asset under a name of its own while it is loaded.
    struct Offer {
        std::string name;
        std::string artifact;
    };

    sconce_graphs _table;
    sconce_asset_source _source;
    Pool<sconce_graph, Graph> _graphs{"shader graph"};
    Offer _offer;
    uint64_t _offers = 0;
};

} // namespace sconce::shader_graph
