#include "session/thumbnails.hpp"

#include "session/portraits.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace sconce::studio {
namespace {

constexpr size_t most_kept = 1024;
/// A job stops after this long, so that what has scrolled away is not made.
constexpr std::chrono::milliseconds job_length{100};

} // namespace

struct Thumbnails::Order {
    std::string path;
    uint64_t version = 0;
    Sitter sitter = Sitter::none;
    bool tried = false;
    Bitmap bitmap;
};

Thumbnails::Thumbnails(Context context, const PluginChoice& plugins, const std::string& root,
                       std::function<void()> wake)
    : _context(context), _worker(plugins, root, std::move(wake)) {}

Picture Thumbnails::of(const Asset& asset) {
    const Sitter sitter = sitter_of(asset);
    if (sitter == Sitter::none) {
        return {};
    }

    // These look as what they use does.
    const bool derived = sitter == Sitter::material || sitter == Sitter::scene;
    uint64_t version = asset.version;
    for (const Asset* used :
         std::span(asset.dependencies).first(derived ? asset.dependencies.size() : 0)) {
        version += used->version;
    }

    const auto found = _entries.find(asset.path);
    if (found == _entries.end() || found->second.version != version) {
        _wanted.push_back(std::make_shared<Order>(Order{asset.path, version, sitter}));
    }
    if (found == _entries.end()) {
        return {};
    }
    found->second.last_shown = _frame;
    return found->second.pixels.picture(found->second.nearest);
}

void Thumbnails::start_frame() {
    ++_frame;
    _wanted.clear();
}

bool Thumbnails::tick() {
    if (_worker.deliver(_context)) {
        _wanted.clear();
        evict();
        return true;
    }
    if (!_ticket.pending() && !_wanted.empty()) {
        start();
    }
    return false;
}

void Thumbnails::start() {
    const auto work = [orders = _wanted](Job& job) {
        const auto end = std::chrono::steady_clock::now() + job_length;
        Portraits portraits(job.context());
        for (const auto& order : orders) {
            // A file's faults are the import's to report.
            job.context().guard(
                [&] { order->bitmap = portraits.make(order->sitter, order->path); });
            order->tried = true;
            if (job.cancelled() || std::chrono::steady_clock::now() > end) {
                return;
            }
        }
    };
    _ticket = _worker.start("", work, [this, orders = _wanted](const Outcome&) {
        for (const auto& order : orders) {
            if (!order->tried) {
                continue;
            }
            const Bitmap& bitmap = order->bitmap;
            Entry& entry = _entries[order->path] = {order->version, _frame};
            ++_made;
            if (!bitmap.pixels.empty()) {
                entry.pixels = {_context, bitmap.width, bitmap.height, bitmap.pixels, true};
                entry.nearest = std::max(bitmap.width, bitmap.height) <= 48;
            }
        }
    });
}

void Thumbnails::evict() {
    if (_entries.size() > most_kept) {
        std::erase_if(_entries,
                      [&](const auto& entry) { return entry.second.last_shown < _frame; });
    }
}

} // namespace sconce::studio
