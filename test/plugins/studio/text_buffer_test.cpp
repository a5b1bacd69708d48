#include "text/text_buffer.hpp"

#include <catch2/catch.hpp>

namespace sconce::studio {
namespace {

TextBuffer buffer_of(const char* text) {
    TextBuffer buffer;
    buffer.assign(text);
    return buffer;
}

TEST_CASE("the cursor steps over whole characters, line endings and words") {
    const TextBuffer buffer = buffer_of("\xC3\xA9\r\n\tone_two  3");

    CHECK(buffer.step(0, true, false) == 2);
    CHECK(buffer.step(2, true, false) == 4);
    CHECK(buffer.step(4, false, false) == 2);
    CHECK(buffer.step(2, false, false) == 0);
    CHECK(buffer.step(0, false, false) == 0);
    CHECK(buffer.step(4, true, true) == 12);
    CHECK(buffer.step(14, false, true) == 5);
    CHECK(buffer.column_of(2) == 1);
    CHECK(buffer.column_of(5) == 4);
    CHECK(buffer.offset_at(0, 9) == 2);
    CHECK(buffer.offset_at(1, 5) == 6);
}

TEST_CASE("new lines keep the file's ending and the indentation") {
    TextBuffer buffer = buffer_of("  if {\r\n}");
    buffer.move_to(6, false);
    buffer.break_line();
    buffer.insert("a\nb");
    CHECK(buffer.text() == "  if {\r\n      a\r\nb\r\n}");

    buffer.move_to(0, true);
    buffer.indent(false);
    CHECK(buffer.text() == "if {\r\n  a\r\nb\r\n}");
    buffer.indent(true);
    CHECK(buffer.text() == "    if {\r\n      a\r\n    b\r\n}");
}

TEST_CASE("a search goes round in any case, and a new text puts the cursor at the change") {
    TextBuffer buffer = buffer_of("Tint /* a\ntint */ \"/*\"\nend");
    CHECK(buffer.starts_in_comment(1));
    CHECK_FALSE(buffer.starts_in_comment(2));

    CHECK((buffer.find("TINT", 1, true) && buffer.first() == 10));
    CHECK((buffer.find("TINT", 11, true) && buffer.first() == 0));
    CHECK((buffer.find("TINT", 0, false) && buffer.first() == 10));
    CHECK_FALSE(buffer.find("shade", 0, true));

    buffer.assign("Tint /* a\xC3\xA9\ntint */ \"/*\"\nend");
    CHECK(buffer.cursor == 11);
}

} // namespace
} // namespace sconce::studio
