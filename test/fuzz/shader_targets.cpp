/// A shader's pragmas, annotations and includes; and graphs.
#include "target.hpp"

#include <sconce/cpp/digest.hpp>
#include <sconce/graphs.h>

#include <set>

namespace sconce::fuzz {
namespace {

/// A domain that takes no time to compile, which leaves the time for our own parser.
constexpr std::string_view bare_domain = R"(
#ifdef SCONCE_VERTEX
void vertex();
void main() {
    sconce_load_parameters();
#ifdef SCONCE_HAS_VERTEX
    vertex();
#endif
    gl_Position = vec4(0.0);
}
#else
layout(location = 0) out vec4 sconce_out;
void fragment();
void main() {
    sconce_load_parameters();
    fragment();
}
#endif
)";

constexpr sconce_builtin bare_include{"include", "sconce/bare.glsl", bare_domain.data(),
                                      bare_domain.size()};
constexpr sconce_builtins builtins{.count = 1, .builtins = &bare_include};

class Shaders : public Target {
public:
    Shaders() {
        context().contribute(builtins);
        add_seeds("test/fuzz/seeds/shader", ".glsl");
        folder.write("wall.glsl",
                     "#pragma material\nuniform int Rows; // @default(2)\n#pragma end");
    }

private:
    void load(std::string_view input) override {
        const Material material = renderer.load_material(folder.write("a.glsl", input).c_str());
    }
};

class Graphs : public Target {
public:
    Graphs() {
        add_seeds("samples/graphs", ".shader");
        add_seeds("test/fuzz/seeds/graph", ".shader");

        // Its types of node and names of inputs, under the keys that a file has them.
        std::string catalogue;
        check(_graphs.catalogue(_graphs.self, append_to(catalogue)));
        donors.push_back(catalogue);
    }

private:
    [[nodiscard]] std::string emit(const std::string& file, uint32_t form) const {
        const auto graph = own(_graphs, _graphs.create, _graphs.destroy);
        sconce_graph_outputs outputs;
        check(_graphs.read(_graphs.self, graph, file.c_str(), nullptr, &outputs));
        std::string text;
        check(_graphs.emit(_graphs.self, graph, &outputs, form, append_to(text)));
        return text;
    }

    void load(std::string_view input) override {
        const std::string file(input);
        std::string rewritten;
        check(_graphs.rewrite(_graphs.self, file.c_str(), nullptr, append_to(rewritten)));

        const std::string wgsl = emit(file, SCONCE_GRAPH_WGSL);
        const std::string saved = emit(rewritten, SCONCE_GRAPH_FILE);
        if (insist("a saved graph loads", [&] { return emit(saved, SCONCE_GRAPH_WGSL); }) != wgsl) {
            break_promise("a saved graph emits the same code");
        }

        // The compiler takes twenty times as long as all the above.
        static_cast<void>(emit(file, SCONCE_GRAPH_GLSL));
        if (digest_of(wgsl).low % 8 == 0 && _compiled.insert(digest_of(wgsl)).second) {
            insist("a graph's GLSL compiles", [&] { return emit(file, SCONCE_GRAPH_ARTIFACT); });
        }
    }

    const sconce_graphs& _graphs = service<sconce_graphs>();
    std::set<Digest> _compiled;
};

} // namespace

std::vector<TargetType> shader_targets() {
    return {{"shader", make_target<Shaders>}, {"graph", make_target<Graphs>}};
}

} // namespace sconce::fuzz
