#include "evaluator.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sconce::test {
namespace {

using Inputs = std::map<std::string, Lanes>;

double dot(const Lanes& a, const Lanes& b) {
    return Lanes(a * b).sum();
}
double length(const Lanes& a) {
    return std::sqrt(dot(a, a));
}
double saturate(double a) {
    return std::clamp(a, 0.0, 1.0);
}
Lanes floor(const Lanes& a) {
    return a.apply([](double lane) { return std::floor(lane); });
}

Lanes random_point(const Lanes& cell) {
    uint32_t bits = 0;
    for (const double lane : cell) {
        const uint32_t state =
            (bits ^ static_cast<uint32_t>(static_cast<int>(lane))) * 747796405U + 2891336453U;
        const uint32_t word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737U;
        bits = (word >> 22) ^ word;
    }
    Lanes point(cell.size());
    for (double& lane : point) {
        lane = (bits % 1024 + 0.5) / 1024;
        bits /= 1024;
    }
    return point;
}

/// Calls `visit` with each lattice point within two cells of `center`.
template <class Visit>
void around(const Lanes& center, const Visit& visit) {
    for (int number = 0; number < (center.size() == 2 ? 25 : 125); ++number) {
        Lanes cell = center;
        int digits = number;
        for (double& lane : cell) {
            lane += digits % 5 - 2;
            digits /= 5;
        }
        visit(cell);
    }
}

/// Sums over all the lattice nearby, and so needs no simplex.
double simplex(const Lanes& pos) {
    const bool flat = pos.size() == 2;
    const double skew = flat ? (std::sqrt(3.0) - 1) / 2 : 1.0 / 3;
    const double unskew = flat ? (3 - std::sqrt(3.0)) / 6 : 1.0 / 6;
    double sum = 0;
    around(floor(pos + pos.sum() * skew), [&](const Lanes& cell) {
        const Lanes offset = pos - (cell - cell.sum() * unskew);
        if (const double reach = 0.5 - dot(offset, offset); reach > 0) {
            const Lanes gradient = random_point(cell) - 0.5;
            sum += std::pow(reach, 4) * dot(gradient, offset) / length(gradient);
        }
    });
    return saturate(0.5 + 49.5 * sum);
}

double cellular(const Lanes& pos) {
    double nearest = 1;
    around(floor(pos), [&](const Lanes& cell) {
        nearest = std::min(nearest, length(cell + random_point(cell) - pos));
    });
    return nearest;
}

double fbm(const Lanes& pos, double octaves) {
    double sum = 0;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += std::pow(0.5, octave + 1) * simplex(pos * std::pow(2.0, octave));
    }
    return sum;
}

Lanes texel(const Picture& picture, const Lanes& uv) {
    const Lanes place = uv * Lanes{1.0 * picture.width, 1.0 * picture.height} - 0.5;
    Lanes sum(4);
    for (const Lanes& corner : {Lanes{0, 0}, Lanes{0, 1}, Lanes{1, 0}, Lanes{1, 1}}) {
        const Lanes at = floor(place) + corner;
        const Lanes share = 1.0 - std::abs(place - at);
        const Rgba bytes = picture.at(std::clamp(static_cast<int>(at[0]), 0, picture.width - 1),
                                      std::clamp(static_cast<int>(at[1]), 0, picture.height - 1));
        sum += share[0] * share[1] *
               Lanes{decode_srgb(bytes[0]), decode_srgb(bytes[1]), decode_srgb(bytes[2]),
                     bytes[3] / 255.0};
    }
    return sum / Lanes{sum[3], sum[3], sum[3], 1};
}

struct Call {
    const Inputs& inputs;
    const Json& literals;
    const Sample& sample;
    size_t width;

    /// With a scalar broadcast.
    Lanes operator[](const char* name) const {
        const Lanes& value = inputs.at(name);
        return value.size() == 1 ? Lanes(value[0], width) : value;
    }

    /// Lane by lane, over up to three inputs.
    Lanes each(std::array<const char*, 3> names, double (*function)(double, double, double)) const {
        std::array<Lanes, 3> values;
        for (size_t place = 0; place < names.size(); ++place) {
            values[place] = names[place] != nullptr ? (*this)[names[place]] : Lanes(width);
        }
        Lanes result(width);
        for (size_t lane = 0; lane < width; ++lane) {
            result[lane] = function(values[0][lane], values[1][lane], values[2][lane]);
        }
        return result;
    }

    [[nodiscard]] Lanes value() const {
        const Json& given = literals.at("value");
        if (given.is(Json::Type::number)) {
            return {given.number()};
        }
        Lanes lanes(given.items().size());
        std::transform(given.items().begin(), given.items().end(), std::begin(lanes),
                       [](const Json& lane) { return lane.number(); });
        return lanes;
    }

    [[nodiscard]] Lanes surface(const Lanes& uv) const {
        const bool outside = sample.sprite && (uv.min() < 0 || uv.max() > 1);
        return outside ? Lanes(4) : Lanes(texel(*sample.texture, uv) * sample.tint);
    }
};

struct Formula {
    std::array<const char*, 3> names;
    double (*function)(double, double, double);
};

const std::map<std::string, Formula> by_lane = {
    {"add", {{"a", "b"}, [](double a, double b, double) { return a + b; }}},
    {"sub", {{"a", "b"}, [](double a, double b, double) { return a - b; }}},
    {"mul", {{"a", "b"}, [](double a, double b, double) { return a * b; }}},
    {"div", {{"a", "b"}, [](double a, double b, double) { return a / b; }}},
    {"min", {{"a", "b"}, [](double a, double b, double) { return std::min(a, b); }}},
    {"max", {{"a", "b"}, [](double a, double b, double) { return std::max(a, b); }}},
    {"pow",
     {{"base", "exp"},
      [](double a, double b, double) {
          return std::pow(b == std::floor(b) ? a : std::abs(a), b);
      }}},
    {"mod", {{"x", "y"}, [](double a, double b, double) { return a - b * std::floor(a / b); }}},
    {"atan2", {{"y", "x"}, [](double a, double b, double) { return std::atan2(a, b); }}},
    {"abs", {{"a"}, [](double a, double, double) { return std::abs(a); }}},
    {"floor", {{"a"}, [](double a, double, double) { return std::floor(a); }}},
    {"fract", {{"a"}, [](double a, double, double) { return a - std::floor(a); }}},
    {"sin", {{"a"}, [](double a, double, double) { return std::sin(a); }}},
    {"cos", {{"a"}, [](double a, double, double) { return std::cos(a); }}},
    {"sign", {{"a"}, [](double a, double, double) { return a == 0 ? 0 : std::copysign(1, a); }}},
    {"oneMinus", {{"a"}, [](double a, double, double) { return 1 - a; }}},
    {"saturate", {{"a"}, [](double a, double, double) { return saturate(a); }}},
    {"sqrt", {{"a"}, [](double a, double, double) { return std::sqrt(std::max(a, 0.0)); }}},
    {"clamp",
     {{"value", "lo", "hi"},
      [](double a, double lo, double hi) { return std::min(std::max(a, lo), hi); }}},
    {"mix", {{"a", "b", "t"}, [](double a, double b, double t) { return a + (b - a) * t; }}},
    {"step",
     {{"edge", "value"}, [](double edge, double a, double) { return a < edge ? 0.0 : 1.0; }}},
    {"smoothstep",
     {{"edge0", "edge1", "value"},
      [](double from, double to, double a) {
          const double t = saturate((a - from) / (to - from));
          return t * t * (3 - 2 * t);
      }}},
    {"celShade",
     {{"value", "steps"},
      [](double a, double steps, double) { return std::floor(a * steps) / steps; }}},
};

const std::map<std::string, Lanes (*)(const Call&)> whole = {
    {"surface", [](const Call& in) { return in.surface(in.sample.leaves.at("uv")); }},
    {"textureSample", [](const Call& in) { return in.surface(in["uv"]); }},
    {"mapSample", [](const Call& in) { return texel(*in.sample.texture, in["uv"]); }},
    {"normalize", [](const Call& in) { return Lanes(in["a"] / std::max(length(in["a"]), 1e-18)); }},
    {"length", [](const Call& in) { return Lanes{length(in["a"])}; }},
    {"distance", [](const Call& in) { return Lanes{length(in["a"] - in["b"])}; }},
    {"dot", [](const Call& in) { return Lanes{dot(in["a"], in["b"])}; }},
    {"cross",
     [](const Call& in) {
         return Lanes(in["a"].cshift(1) * in["b"].cshift(2) -
                      in["a"].cshift(2) * in["b"].cshift(1));
     }},
    {"reflect",
     [](const Call& in) { return Lanes(in["i"] - 2 * dot(in["n"], in["i"]) * in["n"]); }},
    {"vec2",
     [](const Call& in) {
         return Lanes{in["x"][0], in["y"][0]};
     }},
    {"vec3",
     [](const Call& in) {
         return Lanes{in["x"][0], in["y"][0], in["z"][0]};
     }},
    {"vec4",
     [](const Call& in) {
         return Lanes{in["x"][0], in["y"][0], in["z"][0], in["w"][0]};
     }},
    {"combine.rgba",
     [](const Call& in) {
         return Lanes{in["rgb"][0], in["rgb"][1], in["rgb"][2], in["a"][0]};
     }},
    {"swizzle",
     [](const Call& in) {
         const std::string& mask = in.literals.at("mask").string();
         Lanes picked(mask.size());
         for (size_t lane = 0; lane < mask.size(); ++lane) {
             picked[lane] = in["value"][std::string_view("xyzwrgba").find(mask[lane]) % 4];
         }
         return picked;
     }},
    {"simplexNoise", [](const Call& in) { return Lanes{simplex(in["pos"])}; }},
    {"cellularNoise", [](const Call& in) { return Lanes{cellular(in["pos"])}; }},
    {"fbm",
     [](const Call& in) { return Lanes{fbm(in["pos"], in.literals.at("octaves").number())}; }},
    {"fresnel",
     [](const Call& in) {
         const double facing =
             dot(in.sample.leaves.at("worldNormal"), in.sample.leaves.at("viewDir"));
         return Lanes{std::pow(1 - saturate(facing), in["power"][0])};
     }},
};

Lanes evaluate(const std::string& type, const Call& call) {
    if (const auto found = by_lane.find(type); found != by_lane.end()) {
        return call.each(found->second.names, found->second.function);
    }
    if (const auto found = whole.find(type); found != whole.end()) {
        return found->second(call);
    }
    if (type == "uniform" || type.starts_with("const.")) {
        return call.value();
    }
    if (type == "split" || type.starts_with("output.")) {
        return call.inputs.begin()->second;
    }
    return call.sample.leaves.at(type);
}

} // namespace

Evaluator::Evaluator(const std::string& file) {
    const Json root = Json::parse(file, {}, "");
    std::map<std::string, size_t> places;
    for (const Json& node : root.at("nodes").items()) {
        places[node.at("id").string()] = _steps.size();
        const Json* literals = node.find("params");
        _steps.push_back({node.at("type").string(), literals != nullptr ? *literals : Json()});
    }
    for (const Json& edge : root.at("edges").items()) {
        _steps[places.at(edge.at("to").string())].wires[edge.at("in").string()] = {
            places.at(edge.at("from").string()), edge.at("out").string()};
    }
}

Lanes Evaluator::output(std::string_view type, const Sample& sample) const {
    if (std::none_of(_steps.begin(), _steps.end(),
                     [&](const Step& step) { return step.type == type; })) {
        return {};
    }

    std::vector<Lanes> values;
    for (const Step& step : _steps) {
        Inputs inputs;
        size_t width = 1;
        for (const auto& [name, wire] : step.wires) {
            const Lanes& source = values.at(wire.first);
            inputs[name] = wire.second == "value"
                               ? source
                               : Lanes{source[std::string_view("xyzw").find(wire.second)]};
            width = std::max(width, inputs[name].size());
        }
        values.push_back(evaluate(step.type, {inputs, step.literals, sample, width}));
        if (step.type == type) {
            break;
        }
    }
    return values.back();
}

} // namespace sconce::test
