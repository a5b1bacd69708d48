#include "token_limits.hpp"

#include "codes.hpp"
#include "source_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

namespace sconce::shader_compiler {
namespace {

/// The parser walks an expression by recursion, so a long enough sum would end the stack.
constexpr size_t max_statement_tokens = 16384;
constexpr size_t max_macro_tokens = size_t{1} << 20;
constexpr size_t max_macro_depth = 256;
/// The parser walks a struct's members, and theirs, wherever it is used.
constexpr size_t max_struct_members = 1024;

using Words = std::vector<std::string_view>;
using WordSpan = std::span<const std::string_view>;

struct Macro {
    bool takes_arguments = false;
    Words parameters;
    Words body;
    bool open = false; ///< It is being expanded, so its name stands for itself.
};

/// `words` start at the `(`, and are left just past its `)`.
std::vector<WordSpan> take_arguments(WordSpan& words) {
    std::vector<WordSpan> arguments;
    size_t start = 1;
    size_t at = 1;
    for (size_t depth = 1; depth > 0 && at < words.size(); ++at) {
        depth += words[at] == "(" ? 1 : 0;
        depth -= words[at] == ")" ? 1 : 0;
        if (depth == 0 || (depth == 1 && words[at] == ",")) {
            arguments.push_back(words.subspan(start, at - start));
            start = at + 1;
        }
    }
    words = words.subspan(at);
    return arguments;
}

/// Follows declarations of structs, to count their members with those of the structs in them.
class StructCounter {
public:
    /// Returns the count of the struct that `word` is in, or 0.
    size_t add(std::string_view word) {
        if (std::exchange(_previous, word) == "struct") {
            _name = word;
            _members = 0;
        } else if (_name.empty()) {
            return 0;
        } else if (word == "}") {
            size_t& known = _sizes[std::exchange(_name, {})];
            known = std::max(known, _members);
        } else if (word == "," || word == ";") {
            _members += 1 + (word == ";" ? std::exchange(_inner, 0) : _inner);
        } else if (const auto known = _sizes.find(word); known != _sizes.end()) {
            _inner = std::max(_inner, known->second);
        }
        return _members;
    }

private:
    std::unordered_map<std::string_view, size_t> _sizes;
    std::string_view _previous;
    std::string_view _name; ///< Empty outside a struct.
    size_t _members = 0;
    size_t _inner = 0; ///< The count of the type that the members in hand have.
};

/// Expands macros only to count what comes of them.
class TokenCounter {
public:
    explicit TokenCounter(const Listing& listing) : _listing(listing) {}

    void add_line(const ListedLine& line) {
        const Words words = split_words(line.code);
        if (words.empty()) {
            return;
        }

        if (words.front() != "#") {
            _line = _pending.empty() ? &line : _line;
            _pending.insert(_pending.end(), words.begin(), words.end());
            _open_calls += std::ranges::count(words, "(") - std::ranges::count(words, ")");
            if (_open_calls <= 0 && words.back() == ";") {
                flush();
            }
            return;
        }

        flush();
        _line = &line;
        if (words.size() > 2 && words[1] == "define") {
            define(WordSpan(words).subspan(2));
        } else if (words.size() > 2 && (words[1] == "if" || words[1] == "elif")) {
            size_t length = 0;
            count(words, length);
        }
    }

    void flush() {
        count(_pending, _statement_length);
        _pending.clear();
        _open_calls = 0;
    }

private:
    [[noreturn]] void refuse_here(std::string message, std::string fix) const {
        refuse("SHD002", _listing.origin_of(*_line), std::move(message), std::move(fix));
    }

    void define(WordSpan words) {
        const std::string_view name = words.front();
        words = words.subspan(1);

        Macro macro{.takes_arguments = !words.empty() && words.front() == "(" &&
                                       words.front().data() == name.data() + name.size()};
        if (macro.takes_arguments) {
            for (const WordSpan parameter : take_arguments(words)) {
                macro.parameters.push_back(parameter.empty() ? "" : parameter.front());
            }
        }
        macro.body.assign(words.begin(), words.end());

        if (Macro& known = _macros[name]; macro.body.size() >= known.body.size()) {
            known = std::move(macro);
        }
    }

    void count(WordSpan words, size_t& length) {
        Words expanded;
        expand(words, expanded, 0);
        for (const std::string_view word : expanded) {
            length = word == ";" ? 0 : length + 1;
            if (length > max_statement_tokens) {
                refuse_here(fmt::format("this statement is longer than the limit of {} tokens",
                                        max_statement_tokens),
                            "Split it. Keep large tables in a texture.");
            }
            if (_structs.add(word) > max_struct_members) {
                refuse_here(fmt::format("with those of the structs in it, this struct has more "
                                        "members than the limit of {}",
                                        max_struct_members),
                            "Use arrays in place of members that repeat.");
            }
        }
    }

    void spend(size_t tokens, size_t depth) {
        _macro_tokens += tokens;
        if (_macro_tokens > max_macro_tokens || depth > max_macro_depth) {
            refuse_here(fmt::format("macros expand past the limit of {} tokens or {} levels",
                                    max_macro_tokens, max_macro_depth),
                        "Use functions and loops in place of macros that repeat each other.");
        }
    }

    Words substitute(const Macro& macro, WordSpan& words, size_t depth) {
        std::vector<Words> arguments;
        if (macro.takes_arguments) {
            for (const WordSpan argument : take_arguments(words)) {
                spend(argument.size(), depth);
                expand(argument, arguments.emplace_back(), depth);
            }
        }
        arguments.resize(macro.parameters.size());

        Words body;
        for (const std::string_view& word : macro.body) {
            const auto index = static_cast<size_t>(std::ranges::find(macro.parameters, word) -
                                                   macro.parameters.begin());
            const WordSpan part = index < arguments.size() ? arguments[index] : WordSpan(&word, 1);
            spend(std::max<size_t>(part.size(), 1), depth);
            body.insert(body.end(), part.begin(), part.end());
        }
        return body;
    }

    void expand(WordSpan words, Words& out, size_t depth) {
        while (!words.empty()) {
            const std::string_view word = words.front();
            words = words.subspan(1);

            const auto found = _macros.find(word);
            const bool called = !words.empty() && words.front() == "(";
            if (found == _macros.end() || found->second.open ||
                (found->second.takes_arguments && !called)) {
                out.push_back(word);
                continue;
            }

            Macro& macro = found->second;
            const Words body = substitute(macro, words, depth + 1);
            macro.open = true;
            expand(body, out, depth + 1);
            macro.open = false;
        }
    }

    const Listing& _listing;
    std::unordered_map<std::string_view, Macro> _macros;
    StructCounter _structs;
    Words _pending; ///< A call of a macro may span lines.
    const ListedLine* _line = nullptr;
    ptrdiff_t _open_calls = 0;
    size_t _statement_length = 0;
    size_t _macro_tokens = 0;
};

} // namespace

void check_token_limits(const Listing& listing) {
    TokenCounter counter(listing);
    for (const ListedLine& line : listing.lines) {
        counter.add_line(line);
    }
    counter.flush();
}

} // namespace sconce::shader_compiler
