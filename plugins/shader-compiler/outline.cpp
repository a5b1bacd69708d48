#include "outline.hpp"

#include "source_lines.hpp"

#include <algorithm>
#include <utility>

namespace sconce::shader_compiler {
namespace {

using Kind = Definition::Kind;

int nesting_of(std::string_view word) {
    if (word == "(" || word == "[") {
        return 1;
    }
    return word == ")" || word == "]" ? -1 : 0;
}

/// `end` is the index of the `)` that closes its parameters.
void name_function(Definition& definition, Kind kind, size_t end) {
    const std::vector<std::string>& words = definition.words;
    size_t open = end;
    for (int depth = -1; depth != 0 && open > 0;) {
        depth += nesting_of(words[--open]);
    }

    if (open > 0) {
        definition.kind = kind;
        definition.name_at = open - 1;
        definition.names = {words[open - 1] + "("};
    }
}

/// For words that end in `;`.
void classify_declaration(Definition& definition) {
    const std::vector<std::string>& words = definition.words;
    bool is_variable = false;
    bool in_initialiser = false;
    int depth = 0;
    std::vector<std::string> names;
    for (size_t at = 0; at + 1 < words.size(); ++at) {
        const std::string& word = words[at];
        if (word == "{") {
            return;
        }

        depth += nesting_of(word);
        if (depth != 0) {
            continue;
        }
        is_variable = is_variable || word == "=" || word == "in" || word == "out";
        in_initialiser = word == "=" || (in_initialiser && word != ",");

        // A bracket follows the type in `float[2] pair`, and the name in `float pair[2]`.
        const std::string& next = words[at + 1];
        const bool ends_name = next == "=" || next == "," || next == ";" ||
                               (next == "[" && at > 0 && words[at - 1] != "const");
        if (!in_initialiser && ends_name && is_identifier(word)) {
            names.push_back(word);
        }
    }

    if (is_variable && !names.empty()) {
        definition.kind = Kind::variable;
        definition.names = std::move(names);
    } else if (!is_variable && words.size() > 1 && words[words.size() - 2] == ")") {
        name_function(definition, Kind::prototype, words.size() - 2);
    }
}

class Outliner {
public:
    void add_line(const ListedLine& line) {
        std::string_view rest = line.code;
        for (const std::string_view word : split_words(line.code)) {
            if (add_word(word)) {
                const auto length = static_cast<size_t>(word.data() + word.size() - rest.data());
                add_code(rest.substr(0, length), line);
                rest.remove_prefix(length);
                _done.push_back(std::exchange(_open, {}));
            }
        }
        add_code(rest, line);
    }

    std::vector<Definition> finish() && {
        if (!_open.words.empty()) {
            _open.kind = _depth > 0 ? Kind::unfinished : Kind::other;
            _done.push_back(std::move(_open));
        }
        return std::move(_done);
    }

private:
    void add_code(std::string_view code, const ListedLine& line) {
        if (!trimmed(code).empty()) {
            _open.lines.push_back({std::string(code), line.file, line.number});
        }
    }

    /// Whether the word ends the open definition.
    bool add_word(std::string_view word) {
        std::vector<std::string>& words = _open.words;
        if (word == "{" && _depth++ == 0 && !words.empty() && words.back() == ")") {
            name_function(_open, Kind::function, words.size() - 1);
        }
        words.emplace_back(word);

        if (word == "}" && _depth > 0) {
            return --_depth == 0 && _open.kind == Kind::function;
        }
        if (word == ";" && _depth == 0) {
            classify_declaration(_open);
            return true;
        }
        return word == "}";
    }

    std::vector<Definition> _done;
    Definition _open;
    size_t _depth = 0;
};

} // namespace

std::vector<Definition> outline(std::span<const ListedLine> lines) {
    Outliner outliner;
    for (const ListedLine& line : lines) {
        if (!is_directive(line.code)) {
            outliner.add_line(line);
        }
    }
    return std::move(outliner).finish();
}

bool is_computed_global(const Definition& definition) {
    const std::vector<std::string>& words = definition.words;
    return definition.kind == Kind::variable && words.front() != "const" &&
           std::find(words.begin(), words.end(), "=") != words.end();
}

std::set<std::string> names_used_by(const Definition& definition) {
    const std::vector<std::string>& words = definition.words;
    const bool callable = definition.kind == Kind::function || definition.kind == Kind::prototype;

    std::set<std::string> names;
    for (size_t at = 0; at < words.size(); ++at) {
        const bool is_member = at > 0 && words[at - 1] == ".";
        const bool is_own = callable && at == definition.name_at;
        if (is_identifier(words[at]) && !is_member && !is_own) {
            const bool called = at + 1 < words.size() && words[at + 1] == "(";
            names.insert(called ? words[at] + "(" : words[at]);
        }
    }
    return names;
}

} // namespace sconce::shader_compiler
