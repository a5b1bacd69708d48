#include "thrown.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/sized.hpp>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

SCONCE_HANDLE(Thing);

/// One struct as three versions of a header have it.
struct Older {
    uint32_t size = sizeof(Older);
    uint32_t first = 1;
};
struct Current {
    uint32_t size = sizeof(Current);
    uint32_t first = 1;
    uint32_t second = 2;
};
struct Newer {
    uint32_t size = sizeof(Newer);
    uint32_t first = 1;
    uint32_t second = 2;
    uint32_t third = 3;
};

template <class Version>
Current* as_current(Version* object) {
    // Through a volatile, as through the ABI, the compiler cannot see the object's real size.
    void* volatile hidden = object;
    return static_cast<Current*>(hidden);
}

sconce_status note_drop(void* dropped, Thing thing) {
    static_cast<std::vector<uint64_t>*>(dropped)->push_back(thing.id);
    return SCONCE_OK;
}

} // namespace

TEST_CASE("a null, stale or foreign handle is refused, each in its own words") {
    Pool<Thing, int> pool("thing");
    Pool<Thing, int> other("thing");
    const Thing stale = pool.add(1);
    CHECK(*pool.remove(stale) == 1);
    const Thing live = pool.add(2);
    const Thing foreign = other.add(3);

    CHECK(SCONCE_HANDLE_INDEX(live) == SCONCE_HANDLE_INDEX(stale));
    CHECK(pool[live] == 2);
    CHECK_THAT(thrown_by([&] { pool[Thing{}]; }).message, Contains("null"));
    CHECK_THAT(thrown_by([&] { pool[stale]; }).message, Contains("stale"));
    CHECK_THAT(thrown_by([&] { pool[foreign]; }).message, Contains("another"));
    CHECK(thrown_by([&] { pool.remove(stale); }).status == SCONCE_STALE);
}

TEST_CASE("a handle stays stale when its index has used up its generations") {
    Pool<Thing, int> pool("thing");
    const Thing first = pool.add(0);

    Thing last = first;
    for (int generation = 0; generation < 1 << 20; ++generation) {
        pool.remove(last);
        last = pool.add(generation);
    }

    CHECK(pool.find(first) == nullptr);
    CHECK(SCONCE_HANDLE_INDEX(last) != SCONCE_HANDLE_INDEX(first));
}

TEST_CASE("objects stay where they are, and a visitor may remove them") {
    Pool<Thing, int> pool("thing");
    const Thing first = pool.add(0);
    const int* address = &pool[first];
    for (int value = 1; value < 100; ++value) {
        pool.add(value);
    }

    pool.each([&](Thing thing, int value) {
        if (value % 2 == 1) {
            pool.remove(thing);
        }
    });

    int sum = 0;
    pool.each([&](Thing /*thing*/, int value) { sum += value; });
    CHECK(sum == 49 * 50);
    CHECK(&pool[first] == address);
}

TEST_CASE("a side table makes its state once, and afresh after an erase") {
    const Thing thing = Pool<Thing, int>("thing").add(0);
    SideTable<Thing, int> table;

    CHECK(table.find(thing) == nullptr);
    CHECK(table.obtain(thing, 1) == 1);
    CHECK(table.obtain(thing, 2) == 1);
    table.erase(thing);
    CHECK(table.obtain(thing, 3) == 3);
}

TEST_CASE("an owned handle is dropped once, when it is replaced or goes out of scope") {
    std::vector<uint64_t> dropped;
    {
        Owned<Thing> first(&dropped, note_drop, Thing{1});
        Owned<Thing> second(&dropped, note_drop, Thing{2});
        const Owned<Thing> null(&dropped, note_drop, Thing{});

        second = std::move(first);
        CHECK(dropped == std::vector<uint64_t>{2});
        const Owned<Thing> third(std::move(second));
        CHECK(third.get().id == 1);
    }
    CHECK(dropped == std::vector<uint64_t>{2, 1});
}

TEST_CASE("an older caller's struct gets defaults, and a newer one's extra fields are ignored") {
    Older older{.first = 10};
    Newer newer{.first = 10, .second = 20, .third = 30};

    const Current from_older = read_sized(as_current(&older), "older");
    CHECK(from_older.size == sizeof(Current));
    CHECK(from_older.first == 10);
    CHECK(from_older.second == 2);
    CHECK(read_sized(as_current(&newer), "newer").second == 20);
    CHECK(read_optional<Current>(nullptr, "none").second == 2);
}

TEST_CASE("a result fills only what the caller has") {
    std::array<Older, 2> older{};
    Newer newer{.third = 30};

    write_sized(as_current(older.data()), Current{.first = 10, .second = 20});
    write_sized(as_current(&newer), Current{.first = 10, .second = 20});

    CHECK(older[0].size == sizeof(Older));
    CHECK(older[0].first == 10);
    CHECK(older[1].size == sizeof(Older));
    CHECK(newer.second == 20);
    CHECK(newer.third == 30);
}

TEST_CASE("a struct that is null or was never initialised is refused by name") {
    const Current unsized{.size = GENERATE(0U, 10U, 0xCDCDCDCCU)};

    CHECK_THAT(thrown_by([&] { read_sized(&unsized, "light"); }).message, Contains("'light'"));
    CHECK_THAT(thrown_by([] { read_sized<Current>(nullptr, "light"); }).message, Contains("null"));
}

TEST_CASE("an array is read by its stride, whatever the age of its elements") {
    struct Entity {
        Older part;
        uint32_t unrelated = 99;
    };
    std::array<Entity, 2> entities{{{{.first = 10}}, {{.first = 11}}}};
    const Current* first = as_current(&entities[0].part);

    const Strided<Current> parts(first, 2, sizeof(Entity), "parts");

    CHECK_FALSE(parts.complete());
    CHECK(parts[1].first == 11);
    CHECK(parts[1].second == 2);
    CHECK(Strided<Current>(nullptr, 0, 0, "parts").size() == 0);
    CHECK(thrown_by([&] { return Strided<Current>(first, 2, 4, "parts"); }).code == "PLG010");
}
