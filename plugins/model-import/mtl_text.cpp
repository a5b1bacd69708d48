#include "mtl_text.hpp"

#include "obj.hpp"

#include <fmt/core.h>

#include <cstring>

namespace sconce::model_import {
namespace {

constexpr size_t most_warnings = 8;

struct Statement {
    std::string_view keyword;
    size_t numbers = 0; ///< 0 for a name or a map.
};

/// All that an import uses.
constexpr Statement statements[] = {{"newmtl"}, {"Kd", 3},  {"Ke", 3}, {"Ns", 1},  {"d", 1},
                                    {"Tr", 1},  {"Pr", 1},  {"Pm", 1}, {"map_Kd"}, {"map_d"},
                                    {"map_Ke"}, {"map_Pr"}, {"norm"},  {"bump"},   {"map_Bump"}};

/// Programs differ in their capitals.
const Statement* find_statement(std::string_view word) {
    const auto same = [](unsigned char a, unsigned char b) {
        return std::tolower(a) == std::tolower(b);
    };
    for (const Statement& statement : statements) {
        if (std::ranges::equal(statement.keyword, word, same)) {
            return &statement;
        }
    }
    return nullptr;
}

/// A map's "-s", "-o" and "-t" take one to three numbers, and the library always takes three words.
std::string with_whole_vectors(std::string line) {
    for (const auto& [option, filler] : {std::pair(" -s ", "1 "), {" -o ", "0 "}, {" -t ", "0 "}}) {
        size_t at = line.find(option);
        at += at != std::string::npos ? std::strlen(option) : 0;
        for (int lane = 0; lane < 3 && at < line.size(); ++lane) {
            const size_t end = line.find_first_not_of("0123456789+-.eE", at);
            if (end == at || end == std::string::npos || line[end] != ' ') {
                line.insert(at, filler);
            }
            at = line.find_first_not_of(' ', line.find(' ', at));
        }
    }
    return line;
}

/// The library reads what is no number as 0, and a grey that is given as one number as a red.
std::optional<std::string> spell_numbers(std::string_view words, size_t count) {
    const std::string_view first = take_word(words);
    std::string_view rest = words;
    const bool grey = take_word(rest).empty();
    std::string text;
    for (size_t lane = 0; lane < count; ++lane) {
        const std::string_view word = lane == 0 || grey ? first : take_word(words);
        const std::optional<float> number = word.empty() ? std::nullopt : number_of(word);
        if (!number) {
            return std::nullopt;
        }
        text += fmt::format(" {}", *number);
    }
    return text;
}

} // namespace

MtlText::MtlText(std::string_view file, const std::string& name) {
    if (file.find('\0') != std::string_view::npos) {
        fail({.code = "MDL005",
              .message = "the MTL file holds zero bytes, so it is binary or UTF-16",
              .fix = "Save the file as UTF-8.",
              .origin = {.file = name}});
    }

    file = plain_text(file);
    for (uint32_t number = 1; !file.empty(); ++number) {
        const auto leave_out = [&](const char* cause, const char* fix) {
            if (warnings.size() < most_warnings) {
                warnings.push_back({.code = "MDL005",
                                    .message = fmt::format("the line is left out: {}", cause),
                                    .fix = fix,
                                    .origin = {.file = name, .line = number}});
            }
        };

        std::string_view line = take_line(file);
        const std::string_view word = take_word(line);
        const Statement* statement = find_statement(word);
        if (statement == nullptr) {
            if (has_no_break_space(word)) {
                leave_out("it has a no-break space", "Replace those with plain spaces.");
            }
        } else if (statement->keyword == "newmtl") {
            // The library's own defaults are black, or grey under a map, and all but fully rough.
            text += fmt::format("newmtl{}\nKd 1 1 1\nNs 250\nPr -1\n", line);
            ++material_count;
        } else if (statement->numbers == 0) {
            text.append(statement->keyword).append(with_whole_vectors(std::string(line))) += '\n';
        } else if (const auto numbers = spell_numbers(line, statement->numbers)) {
            text.append(statement->keyword).append(*numbers) += '\n';
        } else {
            leave_out("it does not hold plain, finite numbers",
                      "Write numbers with a decimal point, as in `Kd 0.5 0.2 0.1`.");
        }
    }
}

} // namespace sconce::model_import
