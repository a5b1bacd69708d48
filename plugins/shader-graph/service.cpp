#include "service.hpp"

#include "emitters.hpp"
#include "file.hpp"
#include "importer.hpp"
#include "review.hpp"

#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce::shader_graph {
namespace {

sconce_status rewrite(void* self, const char* text, const sconce_origin* origin,
                      sconce_writer out) {
    return static_cast<Service*>(self)->context().guard([&] {
        write(out, read_shape(required_text(text, "text"), Origin::from(origin)).pretty());
    });
}

sconce_status review(void* self, const char* text, const sconce_origin* origin, sconce_writer out) {
    const Context context = static_cast<Service*>(self)->context();
    return context.guard([&] {
        const Json file = read_shape(required_text(text, "text"), Origin::from(origin));
        write(out, review_graph(context, file).dump());
    });
}

} // namespace

Service::Service(Context context)
    : Provider(context), _table{.self = this,
                                .create = method<&Service::create>,
                                .destroy = method<&Service::destroy>,
                                .add = method<&Service::add>,
                                .read = method<&Service::read>,
                                .rewrite = rewrite,
                                .emit = method<&Service::emit>,
                                .create_material = method<&Service::create_material>,
                                .catalogue = method<&Service::catalogue>,
                                .review = review},
      _source{.self = &_offer} {
    _source.read = [](void* self, const sconce_asset_request* request,
                      sconce_writer out) -> sconce_status {
        const auto& [name, artifact] = *static_cast<const Offer*>(self);
        return !name.empty() && request->reference == name
                   ? out.write(out.self, artifact.data(), artifact.size())
                   : SCONCE_NOT_FOUND;
    };
    context.provide(_table);
    context.contribute(_source);
}

void Service::create(sconce_graph* out) {
    sconce_graph& result = required(out, "out");
    result = _graphs.adopt(std::make_unique<Graph>(context()));
}

void Service::destroy(sconce_graph graph) {
    _graphs.remove(graph);
}

Wire Service::wire_of(sconce_graph graph, sconce_term term) const {
    if (term.graph.id == 0) {
        return std::nullopt;
    }
    if (term.graph.id != graph.id || term.index >= _graphs[graph].size()) {
        misuse("a node of one shader graph is used in another");
    }
    return term.index;
}

sconce_term Service::term_of(sconce_graph graph, Wire wire) const {
    return wire ? sconce_term{graph, *wire, _graphs[graph][*wire].lanes} : sconce_term{};
}

Outputs Service::outputs_of(sconce_graph graph, const sconce_graph_outputs* given) const {
    const sconce_graph_outputs terms = read_sized(given, "outputs");
    if (terms.target >= target_names.size()) {
        misuse(fmt::format("{} is not a graph's target", terms.target));
    }

    const Outputs outputs{
        terms.target,
        {wire_of(graph, terms.color), wire_of(graph, terms.position), wire_of(graph, terms.clip)}};
    for (size_t kind = 0; kind < outputs.wires.size(); ++kind) {
        if (outputs.wires[kind]) {
            _graphs[graph].check_output(outputs.target, kind, *outputs.wires[kind]);
        }
    }
    return outputs;
}

void Service::add(sconce_graph graph, const char* type, const char* literals,
                  const sconce_term* inputs, size_t count, sconce_term* out) {
    sconce_term& result = required(out, "out");
    std::vector<Wire> wires;
    for (size_t place = 0; place < count; ++place) {
        wires.push_back(wire_of(graph, (&required(inputs, "inputs"))[place]));
    }

    const Json parsed = literals != nullptr ? Json::parse(literals, {}, "GRF005") : Json();
    result = term_of(graph, _graphs[graph].add(required_text(type, "type"), parsed, wires));
}

void Service::read(sconce_graph graph, const char* text, const sconce_origin* origin,
                   sconce_graph_outputs* out) {
    declared_size(out, "out");
    const Outputs outputs =
        read_graph(_graphs[graph], required_text(text, "text"), Origin::from(origin));
    write_sized(out, {.target = outputs.target,
                      .color = term_of(graph, outputs.wires[Outputs::color]),
                      .position = term_of(graph, outputs.wires[Outputs::position]),
                      .clip = term_of(graph, outputs.wires[Outputs::clip])});
}

void Service::emit(sconce_graph graph, const sconce_graph_outputs* given, uint32_t form,
                   sconce_writer out) const {
    const Graph& nodes = _graphs[graph];
    const Outputs outputs = outputs_of(graph, given);
    switch (form) {
    case SCONCE_GRAPH_GLSL:
        return write(out, emit_glsl(lower(nodes, outputs, Language::glsl)));
    case SCONCE_GRAPH_WGSL:
        return write(out, emit_wgsl(lower(nodes, outputs, Language::wgsl)));
    case SCONCE_GRAPH_FILE:
        return write(out, write_graph(nodes, outputs).pretty());
    case SCONCE_GRAPH_ARTIFACT:
        return write(out, prepare(context(), nodes, outputs, "shader graph"));
    default:
        misuse(fmt::format("{} is not a form that a graph is written in", form));
    }
}

void Service::create_material(sconce_graph graph, const sconce_graph_outputs* given,
                              sconce_material* out) {
    const auto& materials = context().require<sconce_materials>();
    const std::string name = fmt::format("graph {} in code.shader", ++_offers);
    _offer = {name, prepare(context(), _graphs[graph], outputs_of(graph, given), name)};

    const sconce_status status = materials.load(materials.self, name.c_str(), nullptr, out);
    _offer = {};
    check(status);
}

void Service::catalogue(sconce_writer out) const {
    write(out, Catalogue(context()).describe().dump());
}

} // namespace sconce::shader_graph
