#pragma once

#include "session/asset_index.hpp"
#include "session/worker.hpp"
#include "ui/pictures.hpp"

namespace sconce::studio {

/// Small pictures of assets. They are made behind the frame, and only of what is being shown.
class Thumbnails {
public:
    Thumbnails(Context context, const PluginChoice& plugins, const std::string& root,
               std::function<void()> wake);

    /// Empty until it has been made, and for an asset that has none.
    Picture of(const Asset& asset);

    /// Takes those that are ready, and starts on those that the last frame asked for. Returns
    /// whether there is a new one to show.
    bool tick();
    void start_frame();
    [[nodiscard]] bool busy() const { return _ticket.pending() || !_wanted.empty(); }
    [[nodiscard]] uint64_t made() const { return _made; }

private:
    struct Entry {
        uint64_t version = 0;
        uint64_t last_shown = 0;
        Pixels pixels;
        bool nearest = false;
    };
    struct Order;

    void start();
    void evict();

    Context _context;
    std::map<std::string, Entry, std::less<>> _entries;
    std::vector<std::shared_ptr<Order>> _wanted;
    uint64_t _frame = 0;
    uint64_t _made = 0;
    Worker _worker;
    Ticket _ticket;
};

} // namespace sconce::studio
