// The player of a web export: what page.js calls. It has put the game's files in the root folder.
#include "../game.hpp"

using namespace sconce::player;

namespace {

/// It lasts as long as the page.
Game* game = nullptr;

} // namespace

/// Returns 1, or 0 after saying why not.
extern "C" int player_start() {
    try {
        game = new Game(Settings("game.json"), "game.pack");
        return 1;
    } catch (...) {
        explain_exception();
        return 0;
    }
}

/// Returns 1, or 0 after saying why not.
extern "C" int player_frame(double seconds) {
    try {
        game->show_frame(seconds);
        return 1;
    } catch (...) {
        explain_exception();
        return 0;
    }
}
