#include "review.hpp"

#include "linker.hpp"
#include "program.hpp"

namespace sconce::shader_graph {
namespace {

Json result_of(const Graph& graph, const Linker::Entry& entry) {
    const uint32_t declared = entry.usable() ? entry.definition->result : 0;
    const uint32_t lanes = declared == 0 && entry.built ? graph[*entry.built].lanes : declared;
    return lanes != 0 ? Json(std::string(type_names[lanes])) : Json();
}

Json description_of(const Fault& fault) {
    return Json::object({{"code", fault.problem.code},
                         {"message", fault.problem.message},
                         {"fix", fault.problem.fix},
                         {"nodes", Json::array({fault.nodes.begin(), fault.nodes.end()})},
                         {"blocks", fault.blocks}});
}

} // namespace

Json review_graph(Context context, const Json& file) {
    Graph graph(context);
    std::vector<Fault> faults;
    Linker linker(graph, file, &faults);
    const Outputs outputs = linker.link();
    try {
        lower(graph, outputs, Language::glsl);
    } catch (const Error& error) {
        faults.push_back({error.problem(), {error.problem().origin.node}});
    }

    Json nodes = Json::array();
    for (const Linker::Entry& entry : linker.entries()) {
        const bool output = entry.usable() && entry.definition->row.role == Role::output;
        nodes.items().push_back(
            Json::object({{"id", entry.id()}, {"reached", entry.entered || output}}));
    }

    const size_t blocking = faults.size();
    linker.link_rest();
    for (size_t place = 0; place < nodes.items().size(); ++place) {
        nodes.items()[place].set("result", result_of(graph, linker.entries()[place]));
    }

    Json described = Json::array();
    for (size_t place = 0; place < faults.size(); ++place) {
        faults[place].blocks = place < blocking;
        described.items().push_back(description_of(faults[place]));
    }
    return Json::object({{"nodes", nodes}, {"faults", described}});
}

} // namespace sconce::shader_graph
