#include "thrown.hpp"

#include <sconce/cpp/json.hpp>

#include <cmath>
#include <random>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

Json parse(std::string_view text) {
    return Json::parse(text, {.file = "a.json"}, "TST001");
}

Problem refusal(std::string_view text) {
    return thrown_by([&] { parse(text); });
}

std::string random_text(std::mt19937& random) {
    constexpr std::array<std::string_view, 14> pieces = {
        "a",  " ",  "\"",   "\\", "//", "/*",       "\n",
        "\r", "\t", "\x01", ",",  "]",  "\xC3\xA9", "\xF0\x9F\x95\xAF"};
    std::string text;
    for (auto count = random() % 6; count > 0; --count) {
        text += pieces[random() % pieces.size()];
    }
    return text;
}

Json random_value(std::mt19937& random, int depth) {
    const auto kind = random() % (depth > 0 ? 7 : 5);
    switch (kind) {
    case 0:
        return {};
    case 1:
        return random() % 2 == 0;
    case 2:
        return static_cast<int32_t>(random());
    case 3: {
        const double fraction = std::uniform_real_distribution(-1.0, 1.0)(random);
        return std::ldexp(fraction, static_cast<int>(random() % 2000) - 1000);
    }
    case 4:
        return random_text(random);
    default:
        break;
    }

    Json value = kind == 5 ? Json::array() : Json::object();
    for (auto count = random() % 5; count > 0; --count) {
        Json child = random_value(random, depth - 1);
        if (kind == 5) {
            value.items().push_back(std::move(child));
        } else {
            value.set(random_text(random), std::move(child));
        }
    }
    return value;
}

bool same(const Json& a, const Json& b) {
    const auto same_lists = [](const std::vector<Json>& left, const std::vector<Json>& right) {
        return std::equal(left.begin(), left.end(), right.begin(), right.end(), same);
    };
    if (a.type() != b.type() || a.key() != b.key()) {
        return false;
    }

    switch (a.type()) {
    case Json::Type::boolean:
        return a.boolean() == b.boolean();
    case Json::Type::number:
        return a.number() == b.number();
    case Json::Type::string:
        return a.string() == b.string();
    case Json::Type::array:
        return same_lists(a.items(), b.items());
    case Json::Type::object:
        return same_lists(a.members(), b.members());
    default:
        return true;
    }
}

} // namespace

TEST_CASE("each value knows its place, past comments and with any line ending") {
    const std::string end = GENERATE("\n", "\r\n", "\r");
    const std::string text = "\xEF\xBB\xBF{ // [1]" + end + "\"\xC3\xA9\": /* \"x\" */ 1.5," + end +
                             "  \"list\": [true, \"//\", {},]," + end + "} // no line ending";

    const Json root = parse(text);

    const std::vector<Json>& list = root.at("list").items();
    REQUIRE(list.size() == 3);
    CHECK(place(root.origin()) == "1:1");
    CHECK(place(root.at("\xC3\xA9").origin()) == "2:16");
    CHECK(place(list[1].origin()) == "3:18");
    CHECK(place(list[2].origin()) == "3:24");
    CHECK(list[2].origin().file == "a.json");

    const auto [begin, stop] = root.at("list").extent();
    CHECK(text.substr(begin, stop - begin) == R"([true, "//", {},])");
}

TEST_CASE("text within another file is placed from where it starts") {
    const Json root = Json::parse("[1,\n 2]", {.file = "a.scene", .line = 7, .column = 20}, "X");

    CHECK(place(root.items()[0].origin()) == "7:21");
    CHECK(place(root.items()[1].origin()) == "8:2");
}

TEST_CASE("text that is not JSON is refused on the line of the fault") {
    const std::string fault =
        GENERATE("[1 2]", "[1,,]", "[,]", "{,}", "{\"a\" 1}", "{\"a\":}", "{a: 1}", "['a']", "[1}",
                 "[", "{} x", "{},", "1, 2", "[1]]", "[NaN]", "[01]", "[1.]", "[1e999]", "\"open",
                 "\"C:\\Users\"", "\"\xFF\"", R"("\u0000")", R"("\ud800")", R"("\udc00")",
                 "[/* open", "/", "// nothing", "tru");
    CAPTURE(fault);

    const Problem problem = refusal("\n\n" + fault);

    CHECK(problem.code == "TST001");
    CHECK(problem.origin.file == "a.json");
    CHECK(problem.origin.line == 3);
    CHECK_FALSE(problem.fix.empty());
}

TEST_CASE("UTF-16 is recognised") {
    CHECK_THAT(refusal(std::string_view("\xFF\xFE{\0}\0", 6)).message, Contains("UTF-16"));
}

TEST_CASE("nesting may reach the limit, and no further") {
    const auto nested = [](size_t depth) {
        return std::string(depth, '[') + std::string(depth, ']');
    };

    CHECK(parse(nested(Json::max_depth)).dump() == nested(Json::max_depth));
    CHECK(place(refusal(nested(Json::max_depth + 1)).origin) == "1:1025");
    CHECK_THAT(refusal(nested(1'000'000)).message, Contains("limit"));
}

TEST_CASE("a repeated key is refused at the second, and names the first's line") {
    const Problem problem = refusal("{\"a\": 1,\n\"b\": {\"a\": 2},\n\"\\u0061\": 3}");

    CHECK(problem.origin.line == 3);
    CHECK_THAT(problem.message, Contains("'a'") && Contains("line 1"));
}

TEST_CASE("typed readers give their values") {
    constexpr std::array<std::string_view, 2> blends = {"alpha", "additive"};
    std::array<float, 2> pair{};
    parse("[1, -2.5]").reals(pair);

    CHECK(pair == std::array<float, 2>{1, -2.5F});
    CHECK(parse("3e2").integer(0, 300) == 300);
    CHECK(parse("\"additive\"").choice(blends) == 1);
    CHECK(parse("[0.5, 2, 0]").color() == std::array<float, 4>{0.5F, 2, 0, 1});
    CHECK(parse("\"#bc00FF33\"").color()[0] ==
          Approx(std::pow((188 / 255.0 + 0.055) / 1.055, 2.4)));
    CHECK(parse("\"#bc00FF33\"").color()[3] == Approx(0.2));
    CHECK(parse(R"({"id": "7", "path": "a.png"})").reference() == "id:7|a.png");
    CHECK(parse(R"({"path": "a.png"})").reference() == "a.png");
}

TEST_CASE("a typed reader refuses another value by its key and place") {
    using Reader = void (*)(const Json&);
    static constexpr std::array<std::string_view, 1> names = {"alpha"};
    const auto [text, read] = GENERATE(table<std::string, Reader>({
        {"1", [](const Json& value) { std::ignore = value.boolean(); }},
        {"\"1\"", [](const Json& value) { std::ignore = value.number(); }},
        {"1e39", [](const Json& value) { std::ignore = value.real(); }},
        {"1.5", [](const Json& value) { std::ignore = value.integer(0, 9); }},
        {"10", [](const Json& value) { std::ignore = value.integer(0, 9); }},
        {"9223372036854775808",
         [](const Json& value) { std::ignore = value.integer(0, INT64_MAX); }},
        {"null", [](const Json& value) { std::ignore = value.string(); }},
        {"{}", [](const Json& value) { std::ignore = value.items(); }},
        {"[]", [](const Json& value) { std::ignore = value.members(); }},
        {"[1, 2]", [](const Json& value) { std::ignore = value.color(); }},
        {"\"#12345g\"", [](const Json& value) { std::ignore = value.color(); }},
        {"\"alhpa\"", [](const Json& value) { std::ignore = value.choice(names); }},
        {"\"\"", [](const Json& value) { std::ignore = value.reference(); }},
    }));
    CAPTURE(text);
    const Json root = parse("{\n\"field\": " + text + "}");

    const Problem problem = thrown_by([&, reader = read] { reader(root.at("field")); });

    CHECK(problem.code == "TST001");
    CHECK(place(problem.origin) == "2:10");
    CHECK_THAT(problem.message, Contains("'field'"));
}

TEST_CASE("a missing member and a newer format are refused") {
    const Json root = parse(R"({"format": 2})");

    CHECK_THAT(thrown_by([&] { std::ignore = root.at("name"); }).message, Contains("'name'"));
    CHECK(place(thrown_by([&] { root.check_format(1); }).origin) == "1:12");
    CHECK_NOTHROW(root.check_format(2));
}

TEST_CASE("members keep their order as they are set and erased") {
    Json object = Json::object({{"b", 1}, {"a", 0.1F}, {"c", true}});

    object.set("b", Json::array({1, "two"}));
    object.erase("c");

    CHECK(object.dump() == R"({"b": [1, "two"], "a": 0.1})");
    CHECK(object.pretty() == "{\n  \"b\": [1, \"two\"],\n  \"a\": 0.1\n}\n");
}

TEST_CASE("what JSON cannot hold is still written as JSON") {
    CHECK(Json::array({NAN, "a\xFFz\xC3"}).dump() == "[null, \"a\xEF\xBF\xBDz\xEF\xBF\xBD\"]");
}

TEST_CASE("any value reads back as it was written") {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        const Json value = random_value(random, 4);
        CAPTURE(value.dump());

        REQUIRE(same(parse(value.dump()), value));
        REQUIRE(same(parse(value.pretty()), value));
    }
}
