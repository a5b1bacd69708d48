#include "shape.hpp"
#include "support/fonts.hpp"
#include "support/process.hpp"
#include "support/stage.hpp"

#include <sconce/cpp/font_artifact.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

#include <catch2/catch.hpp>
#include <hb.h>

#include <future>
#include <numbers>

using namespace sconce;
using namespace sconce::test;
using font_import::Outline;
using font_import::Point;

namespace {

struct Cooked {
    sconce_status status = SCONCE_OK;
    std::vector<uint8_t> bytes;

    [[nodiscard]] FontArtifact font() const { return read_font_artifact(bytes, "font", "SCN024"); }
};

Cooked cook(const TestContext& context, const std::string& file, const std::string& settings = "{}",
            const char* name = "font.ttf") {
    const std::string meta = R"({"settings": )" + settings + "}";
    const sconce_source source{
        .path = name, .bytes = file.data(), .byte_count = file.size(), .meta = meta.c_str()};
    const auto& imports = context.service<sconce_imports>();
    Cooked cooked;
    cooked.status = imports.cook(imports.self, "font", &source, append_to(cooked.bytes));
    return cooked;
}

/// HarfBuzz's shaper, with nothing on but kerning.
class Shaper {
public:
    explicit Shaper(const std::string& file)
        : _blob(hb_blob_create(file.data(), static_cast<unsigned>(file.size()),
                               HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr),
                hb_blob_destroy),
          _face(hb_face_create(_blob.get(), 0), hb_face_destroy),
          _font(hb_font_create(_face.get()), hb_font_destroy),
          _buffer(hb_buffer_create(), hb_buffer_destroy) {
        for (const char* name : {"-liga", "-clig", "-calt", "-ccmp", "-locl"}) {
            hb_feature_from_string(name, -1, &_features.emplace_back());
        }
    }

    float width_of(const std::array<uint32_t, 2>& pair) {
        hb_buffer_t* buffer = _buffer.get();
        hb_buffer_clear_contents(buffer);
        hb_buffer_add_utf32(buffer, pair.data(), 2, 0, 2);
        hb_buffer_guess_segment_properties(buffer);
        if (hb_buffer_get_script(buffer) == HB_SCRIPT_INVALID) {
            hb_buffer_set_script(buffer, HB_SCRIPT_LATIN);
        }
        hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
        hb_shape(_font.get(), buffer, _features.data(), static_cast<unsigned>(_features.size()));

        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
        return static_cast<float>(places[0].x_advance + places[1].x_advance);
    }

private:
    std::shared_ptr<hb_blob_t> _blob;
    std::shared_ptr<hb_face_t> _face;
    std::shared_ptr<hb_font_t> _font;
    std::shared_ptr<hb_buffer_t> _buffer;
    std::vector<hb_feature_t> _features;
};

/// Compares every pair of Latin letters and of Cyrillic ones, with punctuation. Returns how many
/// are kerned.
int check_pairs(const std::string& file) {
    const TestContext context;
    const Cooked cooked = cook(context, file, R"({"characters": ["latin", "cyrillic"]})");
    const FontArtifact font = cooked.font();
    Shaper shaper(file);

    int kerned = 0;
    std::string wrong;
    for (const auto& [first, last] : {std::pair{0x41U, 0x17FU}, std::pair{0x400U, 0x45FU}}) {
        std::vector<FontGlyph> glyphs;
        std::copy_if(font.glyphs.begin() + 1, font.glyphs.end(), std::back_inserter(glyphs),
                     [low = first, high = last](const FontGlyph& glyph) {
                         const uint32_t code = glyph.character;
                         return code != 0xAD && (code < 0x41 || (code >= low && code <= high));
                     });
        for (const FontGlyph& a : glyphs) {
            for (const FontGlyph& b : glyphs) {
                kerned += font.kerning_of(a, b) != 0 ? 1 : 0;
                if (a.advance + font.kerning_of(a, b) + b.advance !=
                    shaper.width_of({a.character, b.character})) {
                    wrong += std::to_string(a.character) + "," + std::to_string(b.character) + " ";
                }
            }
        }
    }
    CHECK(wrong.substr(0, 200).empty());
    return kerned;
}

void add_polygon(Outline& outline, const std::vector<Point>& corners) {
    outline.move_to(corners.back());
    for (const Point corner : corners) {
        outline.line_to(corner);
    }
}

/// Four cubic curves, which enclose 0.028% more than the circle does.
void add_circle(Outline& outline, Point center, double radius) {
    constexpr double handle = 0.5522847498;
    Point from{radius, 0};
    outline.move_to(center + from);
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Point to{-from.y, from.x};
        outline.cubic_to(center + from + to * handle, center + to + from * handle, center + to);
        from = to;
    }
}

/// By Green's theorem over the stored curves, so ink that two contours share would count twice.
double area_of(const Outline& outline) {
    int64_t steps = 10;
    REQUIRE_FALSE(font_import::make_shape(outline.curves(), 1, steps));
    steps = 10000;
    const font_import::Shape shape = font_import::make_shape(outline.curves(), 1, steps).value();
    const auto point = [&](size_t index) {
        return Point{static_cast<double>(shape.words[index] & 0xFFFF),
                     static_cast<double>(shape.words[index] >> 16)};
    };

    double area = 0;
    for (size_t word = shape.words[shape_header_words]; word < shape.words.size(); word += 3) {
        const Point start = point(word);
        const Point lead = point(word + 1) - start;
        const Point reach = point(word + 2) - start;
        area += (start.x + reach.x / 2) * reach.y + (lead.x * reach.y - lead.y * reach.x) / 3;
    }
    return area * shape.box[2] * shape.box[3] / shape_extent / shape_extent;
}

} // namespace

TEST_CASE("advances and GPOS kerning are HarfBuzz's") {
    CHECK(check_pairs(contents_of(dejavu_sans)) > 1000);
}

TEST_CASE("a font with only a kern table is kerned as HarfBuzz kerns it") {
    std::string file = contents_of(dejavu_sans);
    file.replace(file.find("GPOS"), 4, "GPOT");

    CHECK(check_pairs(file) > 1000);
}

TEST_CASE("the corpus's fonts have HarfBuzz's advances and kerning") {
    if (skip_without_corpus()) {
        return;
    }
    CHECK(check_pairs(contents_of(corpus_path(lora))) > 1000);
    check_pairs(contents_of(corpus_path(inconsolata)));
}

TEST_CASE("a shape holds the union of its contours, whichever way they run") {
    Outline outline(0.01);
    const std::vector<Point> square{{0, 0}, {100, 0}, {100, 100}, {0, 100}};
    double expected = 0;

    SECTION("a square twice over") {
        add_polygon(outline, square);
        add_polygon(outline, square);
        expected = 10000;
    }
    SECTION("a hole, and a part that runs the other way") {
        add_polygon(outline, square);
        add_polygon(outline, {{20, 20}, {20, 40}, {40, 40}, {40, 20}});
        add_polygon(outline, {{100, 0}, {100, 50}, {150, 50}, {150, 0}});
        expected = 10000 - 400 + 2500;
    }
    SECTION("a square and a diamond, whose edges cross") {
        add_polygon(outline, square);
        add_polygon(outline, {{50, -20}, {120, 50}, {50, 120}, {-20, 50}});
        expected = 10000 + 4 * 400;
    }
    SECTION("a contour that crosses itself") {
        add_polygon(outline, {{0, 0}, {100, 100}, {0, 100}, {100, 0}});
        expected = 5000;
    }
    SECTION("two circles, each through the other's centre") {
        add_circle(outline, {0, 0}, 100);
        add_circle(outline, {60, 80}, 100);
        expected = 10000 * (4 * std::numbers::pi / 3 + std::numbers::sqrt3 / 2);
    }

    CHECK(area_of(outline) == Approx(expected).epsilon(0.0005));
}

TEST_CASE("a font keeps all its characters, or those that its settings name") {
    const TestContext context;
    const std::string file = contents_of(dejavu_mono);
    const auto [setting, kept] = GENERATE(table<std::string, std::u32string>({
        {"{}", U" AaéЖλ€→"},
        {R"({"characters": "ascii"})", U" Aa"},
        {R"({"characters": ["Latin", "greek"]})", U" Aaéλ€"},
        {R"({"characters": ["U+0400-04FF", "u+2192", "aé"]})", U" aéЖ→"},
        {R"({"characters": ""})", U" "},
    }));

    const Cooked cooked = cook(context, file, setting);

    std::u32string found = U" AaéЖλ€→";
    const FontArtifact font = cooked.font();
    std::erase_if(found, [&](char32_t character) { return font.find(character) == nullptr; });
    CHECK(found == kept);
    CHECK(font.header.default_size == 24);
}

TEST_CASE("a bad setting is refused at its place, and an unknown one is reported") {
    TestContext context;
    const std::string file = contents_of(dejavu_mono);
    for (const char* setting :
         {R"({"defaultSize": 0})", R"({"defaultSize": "big"})", R"({"characters": 5})",
          R"({"characters": "U+50-40"})", R"({"characters": ["U+110000"]})",
          R"({"characters": "U+20-7E, U+A0"})"}) {
        CAPTURE(setting);
        CHECK(cook(context, file, setting).status != SCONCE_OK);
        const Problem problem = context.take_one();
        CHECK(problem.code == "AST060");
        CHECK(problem.origin.file == "font.ttf.meta");
    }

    CHECK(cook(context, file, R"({"defaultsize": 9, "characters": "a"})").status == SCONCE_OK);
    CHECK(context.take_codes() == "AST063");
}

TEST_CASE("a font is known by its content, and cooks to the same bytes on any thread") {
    const TestContext context;
    const std::string file = contents_of(dejavu_sans);
    const auto cook_as = [&](const char* name) {
        return cook(context, file, R"({"characters": "latin"})", name).bytes;
    };

    auto other = std::async(std::launch::async, cook_as, "elsewhere/font.dat");
    const std::vector<uint8_t> bytes = cook_as("font.ttf");

    CHECK(bytes.size() > 100000);
    CHECK((other.get() == bytes));
}

TEST_CASE("a font that is cut short or is no font is refused by name") {
    TestContext context;
    const std::string whole = contents_of(dejavu_mono);
    for (const std::string& file :
         {whole.substr(0, 5), whole.substr(0, 100), whole.substr(0, whole.size() - 100),
          std::string(300, 'x'), "wOF2" + whole}) {
        CHECK(cook(context, file).status != SCONCE_OK);
        const Problem problem = context.take_one();
        CHECK(problem.code == "AST061");
        CHECK_THAT(problem.message, Catch::Contains("font.ttf"));
    }
}

TEST_CASE("a damaged font is refused, or gives a sound artifact") {
    TestContext context;
    const std::string whole = contents_of(dejavu_sans);
    Random random(1);
    int imported = 0;
    for (int round = 0; round < 60; ++round) {
        // The tables for layout and the first glyphs lie in the first tenth.
        std::string file = whole;
        for (int change = 0; change < 100; ++change) {
            file[random.below(70000)] = static_cast<char>(random.below(256));
        }

        const Cooked cooked = cook(context, file, R"({"characters": "ascii"})");
        if (cooked.status == SCONCE_OK) {
            CHECK_NOTHROW(cooked.font());
            ++imported;
        } else {
            CHECK_THAT(context.take_codes(), Catch::StartsWith("AST06"));
        }
    }
    CHECK(imported > 0);
}

TEST_CASE("a damaged artifact is refused") {
    const TestContext context;
    const Cooked whole = cook(context, contents_of(dejavu_mono), R"({"characters": "ab"})");
    const auto first_shape = static_cast<size_t>(
        reinterpret_cast<const uint8_t*>(whole.font().shapes.data()) - whole.bytes.data());

    for (size_t size = 0; size < whole.bytes.size(); size += 7) {
        CHECK_THROWS_AS(read_font_artifact(std::span(whole.bytes).first(size), "f", "SCN024"),
                        Error);
    }
    for (const size_t place : {size_t{0}, sizeof(FontHeader) + offsetof(FontGlyph, shape) + 2,
                               sizeof(FontHeader) + offsetof(FontGlyph, kerning_row),
                               first_shape + 4 * size_t{shape_header_words} + 2}) {
        Cooked damaged = whole;
        damaged.bytes[place] ^= 0x40;
        CHECK_THROWS_AS(damaged.font(), Error);
    }
}

TEST_CASE("inspect describes a font") {
    const Scratch folder;
    const std::string path =
        write_font(folder, "a.ttf", dejavu_sans, R"({"characters": "ascii", "defaultSize": 16})");

    const Outcome outcome = launch({"inspect", path, "--json"});

    const Json facts = Json::parse(outcome.out, {}, "PLG010");
    CHECK(facts.at("kind").string() == "font");
    CHECK(facts.at("family").string() == "DejaVu Sans");
    CHECK(facts.at("characters").number() == 95);
    CHECK(facts.at("defaultSize").number() == 16);
    CHECK(facts.at("unitsPerEm").number() == 2048);
}
