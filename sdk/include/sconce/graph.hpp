/// Shader graphs in C++, over the calls of `graphs.h`.
///
///     Composer composer(renderer);
///     auto wave = pipe(x(uv()), mul(20), add(time()), sin);
///     auto color = surface() * (0.75 + wave * uniform("Depth", 0.25));
///     Material material = compile(Sprite2d{.color = color}).material();
///
/// Write such code in a namespace of your own that has `SCONCE_USING_GRAPH;`, since the C library
/// has a `time` and a `sin` too. A call that fails throws, after its diagnostic has gone to the
/// sink.
#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/graphs.h>
#include <sconce/sconce.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sconce::graph {

class Shader;

/// Owns the nodes that are made on this thread while it is the newest composer there.
class Composer {
public:
    explicit Composer(const Renderer& renderer)
        : _state(std::make_shared<State>(renderer)), _outer(std::exchange(newest(), this)) {}
    Composer(const Composer&) = delete;
    Composer& operator=(const Composer&) = delete;
    ~Composer() {
        Composer** link = &newest();
        while (*link != nullptr && *link != this) {
            link = &(*link)->_outer;
        }
        if (*link == this) {
            *link = _outer;
        }
    }

    static const Composer& current() {
        if (newest() == nullptr) {
            misuse("a shader graph is built while no sconce::graph::Composer is alive");
        }
        return *newest();
    }

    [[nodiscard]] sconce_term add(const char* type, std::span<const sconce_term> inputs,
                                  const Json& literals) const {
        const sconce_graphs& graphs = _state->graphs;
        sconce_term term{};
        check(graphs.add(graphs.self, _state->graph, type,
                         literals.is(Json::Type::null) ? nullptr : literals.dump().c_str(),
                         inputs.data(), inputs.size(), &term));
        return term;
    }

private:
    friend class Shader;
    friend class File;

    struct State {
        explicit State(Renderer given) : renderer(std::move(given)) {}

        Renderer renderer;
        const sconce_graphs& graphs = renderer.context().require<sconce_graphs>();
        Owned<sconce_graph> graph = own(graphs, graphs.create, graphs.destroy);
    };

    static Composer*& newest() {
        thread_local Composer* composer = nullptr;
        return composer;
    }

    std::shared_ptr<const State> _state;
    Composer* _outer;
};

/// A typed value. One that is made by default is none: it leaves an input open.
class Node {
public:
    Node() = default;
    Node(sconce_term term) : _term(term) {}
    template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
    Node(Number number) : _term(constant(static_cast<double>(number))) {}

    [[nodiscard]] sconce_term term() const { return _term; }
    [[nodiscard]] uint32_t lanes() const { return _term.lanes; }

private:
    /// Neither language can spell an infinity, so a number near the greatest float stands for it.
    static sconce_term constant(double number) {
        if (std::isnan(number)) {
            misuse("a shader graph's constant is not a number");
        }
        constexpr double greatest = 3.4e38;
        const auto value = static_cast<float>(std::clamp(number, -greatest, greatest));
        return Composer::current().add("const.float", {}, Json::object({{"value", value}}));
    }

    sconce_term _term{};
};

/// A node of any type in the catalogue, such as one that a plugin has added.
inline Node node(const char* type, const std::vector<Node>& inputs = {},
                 const Json& literals = {}) {
    std::vector<sconce_term> terms;
    terms.reserve(inputs.size());
    for (const Node& input : inputs) {
        terms.push_back(input.term());
    }
    return Composer::current().add(type, terms, literals);
}

struct Leaf {
    const char* type;
    Node operator()() const { return node(type); }
};

struct Unary {
    const char* type;
    Node operator()(Node a) const { return node(type, {a}); }
};

struct Binary {
    const char* type;
    Node operator()(Node a, Node b) const { return node(type, {a, b}); }
    /// With only its right operand, it is a step for `pipe`.
    auto operator()(Node b) const {
        return [self = *this, b](Node a) { return self(a, b); };
    }
};

inline constexpr Leaf uv{"uv"};
inline constexpr Leaf resolution{"resolution"};
inline constexpr Leaf time{"time"};
inline constexpr Leaf surface{"surface"};
inline constexpr Leaf local_uv{"localUv"};
inline constexpr Leaf world_normal{"worldNormal"};
inline constexpr Leaf world_pos{"worldPos"};
inline constexpr Leaf view_dir{"viewDir"};
inline constexpr Leaf light{"light"};
inline constexpr Leaf emissive{"emissive"};
inline constexpr Leaf vertex_position{"vertexPosition"};
inline constexpr Leaf vertex_normal{"vertexNormal"};
inline constexpr Leaf vertex_color{"vertexColor"};

inline constexpr Unary abs{"abs"};
inline constexpr Unary floor{"floor"};
inline constexpr Unary fract{"fract"};
inline constexpr Unary sin{"sin"};
inline constexpr Unary cos{"cos"};
inline constexpr Unary sign{"sign"};
inline constexpr Unary one_minus{"oneMinus"};
inline constexpr Unary saturate{"saturate"};
inline constexpr Unary sqrt{"sqrt"};
inline constexpr Unary normalize{"normalize"};
inline constexpr Unary length{"length"};
inline constexpr Unary simplex_noise{"simplexNoise"};
inline constexpr Unary cellular_noise{"cellularNoise"};

inline constexpr Binary add{"add"};
inline constexpr Binary sub{"sub"};
inline constexpr Binary mul{"mul"};
inline constexpr Binary div{"div"};
inline constexpr Binary min{"min"};
inline constexpr Binary max{"max"};
inline constexpr Binary pow{"pow"};
inline constexpr Binary mod{"mod"};
inline constexpr Binary atan2{"atan2"};
inline constexpr Binary distance{"distance"};
inline constexpr Binary dot{"dot"};
inline constexpr Binary cross{"cross"};
inline constexpr Binary reflect{"reflect"};
inline constexpr Binary step{"step"};
inline constexpr Binary cel_shade{"celShade"};

inline Node operator+(Node a, Node b) {
    return add(a, b);
}
inline Node operator-(Node a, Node b) {
    return sub(a, b);
}
inline Node operator*(Node a, Node b) {
    return mul(a, b);
}
inline Node operator/(Node a, Node b) {
    return div(a, b);
}
inline Node operator-(Node a) {
    return mul(a, -1);
}

/// Passes a value through steps, each a callable of one value, from left to right.
template <class... Steps>
Node pipe(Node value, Steps&&... steps) {
    ((value = std::forward<Steps>(steps)(value)), ...);
    return value;
}

// These two are objects, since a function that is passed as a step loses its default arguments.
struct Clamp {
    Node operator()(Node value, Node lo = {}, Node hi = {}) const {
        return node("clamp", {value, lo, hi});
    }
};

struct Fbm {
    Node operator()(Node pos, int octaves = 4) const {
        return node("fbm", {pos}, Json::object({{"octaves", octaves}}));
    }
    auto operator()(int octaves) const {
        return [octaves](Node pos) { return Fbm()(pos, octaves); };
    }
};

inline constexpr Clamp clamp;
inline constexpr Fbm fbm;

inline Node mix(Node a, Node b, Node t = {}) {
    return node("mix", {a, b, t});
}
inline Node smoothstep(Node edge0, Node edge1, Node value) {
    return node("smoothstep", {edge0, edge1, value});
}
inline Node fresnel(Node power = {}) {
    return node("fresnel", {power});
}
inline Node texture_sample(Node at = {}) {
    return node("textureSample", {at});
}
inline Node map_sample(const std::string& name, Node at = {}) {
    return node("mapSample", {at}, Json::object({{"name", name}}));
}

inline Node swizzle(Node value, const std::string& mask) {
    return node("swizzle", {value}, Json::object({{"mask", mask}}));
}
inline auto swizzle(std::string mask) {
    return [mask = std::move(mask)](Node value) { return swizzle(value, mask); };
}
inline Node x(Node value) {
    return swizzle(value, "x");
}
inline Node y(Node value) {
    return swizzle(value, "y");
}
inline Node z(Node value) {
    return swizzle(value, "z");
}
inline Node w(Node value) {
    return swizzle(value, "w");
}
inline Node rgb(Node value) {
    return swizzle(value, "rgb");
}

/// Whether each scene node may override a parameter.
enum class Scope : uint8_t { material, instance };

/// A parameter with as many lanes as its default has: `uniform("Tint", {1, 0.5F, 0})`.
inline Node uniform(const std::string& name, std::initializer_list<float> value,
                    Scope scope = Scope::material) {
    const std::string type =
        value.size() == 1 ? "f32" : "vec" + std::to_string(value.size()) + "<f32>";
    return node("uniform", {},
                Json::object({{"name", name},
                              {"type", type},
                              {"value", Json::array_of({value.begin(), value.size()})},
                              {"instance", scope == Scope::instance}}));
}
inline Node uniform(const std::string& name, double value = 1, Scope scope = Scope::material) {
    return uniform(name, {static_cast<float>(value)}, scope);
}

/// Takes one number for every lane, or numbers and vectors that have as many lanes in all.
struct Vector {
    const char* type;
    uint32_t lanes;

    template <class... Parts>
    Node operator()(Node first, Parts... others) const {
        return of({first, Node(others)...});
    }

    [[nodiscard]] Node of(const std::vector<Node>& parts) const {
        const Node first = parts.front();
        if (parts.size() == 1 && first.lanes() == lanes) {
            return first;
        }
        if (parts.size() == 1 && first.lanes() == 1) {
            return node(type, std::vector<Node>(lanes, first));
        }
        if (lanes == 4 && parts.size() == 2 && first.lanes() == 3) {
            return node("combine.rgba", parts);
        }

        std::vector<Node> numbers;
        for (const Node& part : parts) {
            for (uint32_t lane = 0; lane < part.lanes(); ++lane) {
                numbers.push_back(part.lanes() == 1 ? part : swizzle(part, {"xyzw"[lane]}));
            }
        }
        if (numbers.size() != lanes) {
            misuse(std::string(type) + " is given " + std::to_string(numbers.size()) + " lanes");
        }
        return node(type, numbers);
    }
};

inline constexpr Vector vec2{"vec2", 2};
inline constexpr Vector vec3{"vec3", 3};
inline constexpr Vector vec4{"vec4", 4};

/// A graph that has passed every check. It outlives its composer.
class Shader {
public:
    explicit Shader(const sconce_graph_outputs& outputs)
        : _state(Composer::current()._state), _outputs(outputs), _glsl(emit(SCONCE_GRAPH_GLSL)) {}

    [[nodiscard]] const std::string& glsl() const { return _glsl; }
    [[nodiscard]] std::string wgsl() const { return emit(SCONCE_GRAPH_WGSL); }
    /// The text of a `.shader` file.
    [[nodiscard]] std::string file() const { return emit(SCONCE_GRAPH_FILE); }

    /// A new material, with the parameters' defaults.
    [[nodiscard]] Material material() const {
        const Context context = _state->renderer.context();
        const auto& materials = context.require<sconce_materials>();
        sconce_material made{};
        check(_state->graphs.create_material(_state->graphs.self, _state->graph, &_outputs, &made));
        return {{_state, context.get()}, materials, {materials.self, materials.release, made}};
    }

private:
    [[nodiscard]] std::string emit(uint32_t form) const {
        std::string text;
        check(_state->graphs.emit(_state->graphs.self, _state->graph, &_outputs, form,
                                  append_to(text)));
        return text;
    }

    std::shared_ptr<const Composer::State> _state;
    sconce_graph_outputs _outputs;
    std::string _glsl;
};

/// A `.shader` file whose shape is right. `name` is for diagnostics.
class File {
public:
    explicit File(std::string text, std::string name = {})
        : _given(std::move(text)), _name(std::move(name)) {
        const sconce_graphs& graphs = Composer::current()._state->graphs;
        const sconce_origin origin{.file = _name.c_str()};
        check(graphs.rewrite(graphs.self, _given.c_str(), &origin, append_to(_text)));
    }
    static File from(const Json& json, std::string name = {}) {
        return File(json.dump(), std::move(name));
    }

    /// As it is to be saved, with its layout, comments and unknown fields.
    [[nodiscard]] const std::string& text() const { return _text; }

    [[nodiscard]] sconce_graph_outputs outputs() const {
        const Composer::State& state = *Composer::current()._state;
        const sconce_origin origin{.file = _name.c_str()};
        sconce_graph_outputs read;
        check(state.graphs.read(state.graphs.self, state.graph, _given.c_str(), &origin, &read));
        return read;
    }

private:
    std::string _given;
    std::string _name;
    std::string _text;
};

struct Sprite2d {
    Node color;
    Node clip;
};

struct Mesh3d {
    Node color;
    Node position;
    Node clip;
};

inline Shader compile(const Sprite2d& outputs) {
    return Shader({.color = outputs.color.term(), .clip = outputs.clip.term()});
}

inline Shader compile(const Mesh3d& outputs) {
    return Shader({.target = SCONCE_GRAPH_MESH3D,
                   .color = outputs.color.term(),
                   .position = outputs.position.term(),
                   .clip = outputs.clip.term()});
}

inline Shader compile(const File& file) {
    return Shader(file.outputs());
}

} // namespace sconce::graph

/// Brings all of the above into a namespace or a function, ahead of the C library's names.
#define SCONCE_USING_GRAPH                                                                         \
    using namespace ::sconce::graph;                                                               \
    using ::sconce::graph::abs, ::sconce::graph::atan2, ::sconce::graph::cos,                      \
        ::sconce::graph::div, ::sconce::graph::floor, ::sconce::graph::pipe, ::sconce::graph::pow, \
        ::sconce::graph::sin, ::sconce::graph::sqrt, ::sconce::graph::time
