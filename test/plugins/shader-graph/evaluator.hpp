/// A plain evaluator of `.shader` files, in doubles, that shares nothing with the plugin.
#pragma once

#include "support/picture.hpp"

#include <sconce/cpp/json.hpp>

#include <map>
#include <valarray>

namespace sconce::test {

using Lanes = std::valarray<double>;

/// What the leaves are at one pixel or vertex.
struct Sample {
    std::map<std::string, Lanes, std::less<>> leaves;
    Lanes tint;
    const Picture* texture = nullptr; ///< Premultiplied. It is every texture.
    bool sprite = true;
};

class Evaluator {
public:
    /// Each node must come after its inputs, and have all its inputs and literals.
    explicit Evaluator(const std::string& file);

    /// What is wired to an output; empty where nothing is.
    [[nodiscard]] Lanes output(std::string_view type, const Sample& sample) const;

private:
    struct Step {
        std::string type;
        Json literals;
        std::map<std::string, std::pair<size_t, std::string>> wires; ///< A step and its output.
    };

    std::vector<Step> _steps;
};

} // namespace sconce::test
