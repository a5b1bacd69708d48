#include "rig.hpp"

#include <sconce/cpp/play.hpp>

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

/// Notes its calls by a letter each, and gives `status` from all of them.
struct Logic {
    static sconce_status note(void* self, char letter) {
        static_cast<Logic*>(self)->calls += letter;
        return static_cast<Logic*>(self)->status;
    }

    std::string calls;
    sconce_status status = SCONCE_OK;
    double time = 0;
    sconce_logic table{
        .self = this,
        .start = [](void* self, sconce_scene) { return note(self, '('); },
        .event = [](void* self, sconce_scene, const sconce_event*) { return note(self, 'e'); },
        .step =
            [](void* self, sconce_scene, double now) {
                static_cast<Logic*>(self)->time = now;
                return note(self, 's');
            },
        .stop = [](void* self, sconce_scene) { return note(self, ')'); }};
};

} // namespace

TEST_CASE("logic takes steps of one length, however long the frames are") {
    Logic logic;
    Rig rig;
    rig.test.context().contribute(logic.table);
    Play play(rig.test.context(), rig.scene);
    CHECK(play.scene().id != rig.scene.get().id);

    play.advance(0.5 / 60);
    play.take({});
    play.advance(2.75 / 60);
    CHECK(logic.calls == "(esss");
    CHECK(logic.time == 3.0 / 60);
    CHECK(play.blend() == Approx(0.25));

    play.advance(1000);
    play.advance(-1);
    CHECK(logic.time == 18.0 / 60);
}

TEST_CASE("logic that declines a scene or fails is left out, and the rest goes on") {
    Logic declining{.status = SCONCE_NOT_FOUND};
    Logic failing;
    Logic sound;
    Rig rig;
    for (const Logic* logic : {&declining, &failing, &sound}) {
        rig.test.context().contribute(logic->table);
    }

    {
        Play play(rig.test.context(), rig.scene);
        failing.status = SCONCE_FAILED;
        play.step();
        play.step();
    }
    CHECK(declining.calls == "(");
    CHECK(failing.calls == "(s)");
    CHECK(sound.calls == "(ss)");
}
