/// Changes to a file that know enough of its shape to get past the first checks.
#pragma once

#include <sconce/cpp/json.hpp>

#include <map>
#include <random>
#include <string>
#include <vector>

namespace sconce::fuzz {

/// The same seed and donors give the same changes on every machine.
class Mutator {
public:
    explicit Mutator(uint32_t seed) : _random(seed) {}

    void reseed(uint32_t seed) { _random.seed(seed); }
    /// Lets changes borrow a file's members, lines and words.
    void add_donor(std::string_view file);

    /// Makes one change: to a value in JSON, to a word or a line in other text, or to a number in
    /// a binary file, which keeps its size.
    std::string change(std::string_view file);

    size_t below(size_t end) { return _random() % end; }

    template <class Items>
    const auto& pick(const Items& items) {
        return items[below(std::size(items))];
    }

private:
    std::string change_json(std::string text, const Json& root);
    std::string change_text(std::string text);
    std::string change_binary(std::string bytes);
    std::string other_value(const Json& value);

    std::minstd_rand _random;
    std::map<std::string, std::vector<std::string>> _values;  ///< By their key.
    std::map<std::string, std::vector<std::string>> _members; ///< By a key beside them.
    std::vector<std::string> _lines{"\n"};
    std::vector<std::string> _words{"(", ")", ",", "\"", "\\\n", "/*", "#", "@", "/"};
};

} // namespace sconce::fuzz
