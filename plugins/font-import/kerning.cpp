#include "kerning.hpp"

#include "pair_tables.hpp"

#include <sconce/cpp/error.hpp>

#include <fmt/core.h>
#include <hb-ot.h>

#include <map>
#include <utility>

namespace sconce::font_import {
namespace {

/// Limits on how much is looked at and kept. Tables can share their parts, so a small file could
/// ask for any amount.
constexpr uint64_t most_kerning_steps = uint64_t{1} << 31;
constexpr size_t most_kept = size_t{1} << 25;

using Blob = std::unique_ptr<hb_blob_t, decltype(&hb_blob_destroy)>;
using ShapingFace = std::unique_ptr<hb_face_t, decltype(&hb_face_destroy)>;

/// What is not 0 in a row or a column, by index.
using Line = std::vector<std::pair<uint32_t, int16_t>>;

/// Of its tables, the first that knows a pair decides it.
struct Lookup {
    std::vector<PairTable> tables;
    std::vector<std::vector<uint16_t>> second_classes; ///< By table and character, once needed.
    std::vector<bool> in_script;
};

Table table_of(const Blob& blob) {
    unsigned length = 0;
    const char* data = hb_blob_get_data(blob.get(), &length);
    return {{data, length}};
}

/// The lookups of the feature `kern` in a script's default language, if it has that feature.
std::optional<std::vector<unsigned>> lookups_for(hb_face_t* face, hb_script_t script) {
    std::array<hb_tag_t, HB_OT_MAX_TAGS_PER_SCRIPT> tags{};
    unsigned count = tags.size();
    hb_ot_tags_from_script_and_language(script, HB_LANGUAGE_INVALID, &count, tags.data(), nullptr,
                                        nullptr);

    unsigned index = 0;
    unsigned feature = 0;
    hb_ot_layout_table_select_script(face, HB_OT_TAG_GPOS, count, tags.data(), &index, nullptr);
    if (hb_ot_layout_language_find_feature(face, HB_OT_TAG_GPOS, index,
                                           HB_OT_LAYOUT_DEFAULT_LANGUAGE_INDEX,
                                           HB_TAG('k', 'e', 'r', 'n'), &feature) == 0) {
        return std::nullopt;
    }

    count = hb_ot_layout_feature_get_lookups(face, HB_OT_TAG_GPOS, feature, 0, nullptr, nullptr);
    std::vector<unsigned> lookups(count);
    hb_ot_layout_feature_get_lookups(face, HB_OT_TAG_GPOS, feature, 0, &count, lookups.data());
    return lookups;
}

/// Works out one first character's row at a time.
class RowReader {
public:
    RowReader(hb_face_t* face, std::span<const Character> characters, const std::string& name)
        : _characters(characters), _name(name),
          _gpos(hb_face_reference_table(face, HB_OT_TAG_GPOS), hb_blob_destroy),
          _kern(hb_face_reference_table(face, HB_TAG('k', 'e', 'r', 'n')), hb_blob_destroy),
          _decided(characters.size()), _sums(characters.size()) {
        // Punctuation takes the script of its neighbour, and between its own kind is as in Latin.
        std::vector<hb_script_t> scripts{HB_SCRIPT_LATIN};
        for (uint32_t index = 0; index < characters.size(); ++index) {
            const hb_script_t script =
                hb_unicode_script(hb_unicode_funcs_get_default(), characters[index].code);
            const bool shared = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ||
                                script == HB_SCRIPT_UNKNOWN;
            if (!shared && std::find(scripts.begin(), scripts.end(), script) == scripts.end()) {
                scripts.push_back(script);
            }
            _scripts.push_back(shared ? no_script
                                      : std::find(scripts.begin(), scripts.end(), script) -
                                            scripts.begin());
            _by_glyph.emplace_back(characters[index].glyph, index);
        }
        std::sort(_by_glyph.begin(), _by_glyph.end());

        for (size_t script = 0; script < scripts.size(); ++script) {
            add_lookups(lookups_for(face, scripts[script]), script, scripts.size());
        }
    }

    Line row_of(size_t first) {
        for (auto& [number, lookup] : _lookups) {
            if (_scripts[first] == no_script || lookup.in_script[_scripts[first]]) {
                apply(lookup, first);
            }
        }

        std::sort(_touched.begin(), _touched.end());
        Line row;
        for (const uint32_t second : _touched) {
            if (const int64_t sum = std::exchange(_sums[second], 0); sum != 0) {
                row.emplace_back(second, std::clamp<int64_t>(sum, INT16_MIN, INT16_MAX));
            }
        }
        _touched.clear();
        return row;
    }

    /// Fails past the limits.
    void spend(size_t steps, size_t kept = 0) {
        _steps += steps;
        _kept += kept;
        if (_steps > most_kerning_steps || _kept > most_kept) {
            fail({.code = "AST062",
                  .message = fmt::format("the font '{}' has more kerning than the limit", _name),
                  .origin = {.file = _name},
                  .status = SCONCE_TOO_LARGE});
        }
    }

private:
    static constexpr size_t no_script = SIZE_MAX;
    /// The subtables of `kern` are numbered from here, as lookups of their own.
    static constexpr uint32_t first_of_kern = 0x10000;

    void add_lookups(const std::optional<std::vector<unsigned>>& numbers, size_t script,
                     size_t script_count) {
        const auto add = [&](uint32_t number, const auto& read_tables) {
            Lookup& lookup = _lookups[number];
            if (lookup.in_script.empty()) {
                lookup.tables = read_tables();
                spend(0, 16 * lookup.tables.size());
                lookup.second_classes.resize(lookup.tables.size());
                lookup.in_script.resize(script_count);
            }
            lookup.in_script[script] = true;
        };

        if (numbers) {
            for (const unsigned number : *numbers) {
                add(number, [&] { return PairTable::of_lookup(table_of(_gpos), number); });
            }
            return;
        }
        uint32_t number = first_of_kern;
        for (const PairTable& table : PairTable::of_kern(table_of(_kern))) {
            add(number++, [&] { return std::vector{table}; });
        }
    }

    void apply(Lookup& lookup, size_t first) {
        constexpr size_t steps_of_a_search = 16;
        ++_turn;
        const auto decide = [&](uint32_t second, int32_t value) {
            const size_t script = _scripts[first] != no_script ? _scripts[first] : _scripts[second];
            if (std::exchange(_decided[second], _turn) != _turn && value != 0 &&
                lookup.in_script[script != no_script ? script : 0]) {
                _touched.push_back(second);
                _sums[second] += value;
            }
        };
        const std::function<void(uint32_t, int32_t)> decide_glyph = [&](uint32_t glyph,
                                                                        int32_t value) {
            auto each = std::lower_bound(_by_glyph.begin(), _by_glyph.end(), std::pair(glyph, 0U));
            for (; each != _by_glyph.end() && each->first == glyph; ++each) {
                decide(each->second, value);
                spend(1);
            }
            spend(steps_of_a_search);
        };

        const uint32_t glyph = _characters[first].glyph;
        for (size_t table = 0; table < lookup.tables.size(); ++table) {
            spend(steps_of_a_search);
            lookup.tables[table].each_listed(glyph, decide_glyph);
            if (const auto values = lookup.tables[table].by_class(glyph)) {
                const std::vector<uint16_t>& classes = second_classes(lookup, table);
                for (uint32_t second = 0; second < classes.size(); ++second) {
                    if (classes[second] < values->size() && (*values)[classes[second]] != 0) {
                        decide(second, (*values)[classes[second]]);
                    }
                }
                spend(classes.size() + values->size());
                return;
            }
        }
    }

    const std::vector<uint16_t>& second_classes(Lookup& lookup, size_t table) {
        std::vector<uint16_t>& classes = lookup.second_classes[table];
        if (classes.empty()) {
            spend(0, _characters.size() / 4);
            for (const Character& character : _characters) {
                classes.push_back(
                    static_cast<uint16_t>(lookup.tables[table].second_class(character.glyph)));
            }
        }
        return classes;
    }

    std::span<const Character> _characters;
    const std::string& _name;
    Blob _gpos;
    Blob _kern;
    std::vector<size_t> _scripts;
    std::vector<std::pair<uint32_t, uint32_t>> _by_glyph; ///< Each with a character's index.
    std::map<uint32_t, Lookup> _lookups;

    uint64_t _turn = 0;
    std::vector<uint64_t> _decided; ///< For each second character, the last turn that did.
    std::vector<int64_t> _sums;
    std::vector<uint32_t> _touched;
    uint64_t _steps = 0;
    size_t _kept = 0;
};

/// Numbers lines, and gives equal ones the same number. The empty one is 0.
class Classes {
public:
    explicit Classes(RowReader& budget) : _budget(budget) {}

    uint16_t number_of(Line line) {
        const auto [found, added] = lines.emplace(std::move(line), lines.size());
        _budget.spend(0, added ? found->first.size() : 0);
        _budget.spend(0, lines.size() > UINT16_MAX ? most_kept : 0);
        return static_cast<uint16_t>(found->second);
    }

    std::map<Line, size_t> lines{{{}, 0}};

private:
    RowReader& _budget;
};

} // namespace

Kerning read_kerning(std::string_view font, std::span<const Character> characters,
                     const std::string& name) {
    const Blob blob(hb_blob_create(font.data(), static_cast<unsigned>(font.size()),
                                   HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                    hb_blob_destroy);
    const ShapingFace face(hb_face_create(blob.get(), 0), hb_face_destroy);
    RowReader reader(face.get(), characters, name);

    Kerning kerning;
    Classes rows(reader);
    for (size_t first = 0; first < characters.size(); ++first) {
        Line row = reader.row_of(first);
        kerning.pairs += row.size();
        kerning.rows.push_back(rows.number_of(std::move(row)));
    }

    std::vector<Line> by_second(characters.size());
    for (const auto& [row, number] : rows.lines) {
        for (const auto& [second, value] : row) {
            by_second[second].emplace_back(number, value);
        }
    }
    Classes columns(reader);
    for (Line& column : by_second) {
        kerning.columns.push_back(columns.number_of(std::move(column)));
    }

    kerning.column_count = static_cast<uint32_t>(columns.lines.size());
    reader.spend(0, rows.lines.size() * kerning.column_count / 4);
    kerning.values.resize(rows.lines.size() * kerning.column_count);
    for (const auto& [column, number] : columns.lines) {
        for (const auto& [row, value] : column) {
            kerning.values[size_t{row} * kerning.column_count + number] = value;
        }
    }
    return kerning;
}

} // namespace sconce::font_import
