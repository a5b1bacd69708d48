#include "session/session.hpp"

#include "session/project_watch.hpp"
#include "session/thumbnails.hpp"
#include "session/workspace.hpp"

#include <sconce/cpp/writer.hpp>

#include <utility>

namespace sconce::studio {
namespace {

constexpr size_t frames_of_stats = 240;

std::string open_project(Context context, const std::string& path) {
    const auto& projects = context.require<sconce_projects>();
    std::string root;
    check(projects.open(projects.self, path.c_str()));
    check(projects.root(projects.self, append_to(root)));

    // Diagnostics spell their files as the project was spelt.
    check(projects.open(projects.self, root.c_str()));
    return root;
}

} // namespace

Session::Session(PrivateContext& context, const PluginChoice& plugins, Frames& frames,
                 const std::string& path)
    : _context(context), _frames(frames), _root(open_project(context.get(), path)),
      _documents(*this), _worker(plugins, _root, [&frames] { frames.wake(); }),
      _watch(std::make_unique<ProjectWatch>(*this, plugins, [&frames] { frames.wake(); })),
      _thumbnails(std::make_unique<Thumbnails>(context.get(), plugins, _root,
                                               [&frames] { frames.wake(); })),
      _workspace(std::make_unique<Workspace>(*this)) {
    _workspace->current_folder = _root + "/assets";
    context.listen(
        [this](const Problem& problem, const char* key) { _problems.hear(problem, key); });
    context.on_swap([this](const std::string& name) { _problems.forget(name); });
}

Session::~Session() {
    _workspace->clear();

    // A command may still hold a document, whose edits must not reach the next session.
    context().guard([&] {
        for (Document* document : _documents.unsaved()) {
            document->discard();
        }
    });
    _context.listen({});
    _context.on_swap({});
    if (const auto* projects = context().find<sconce_projects>()) {
        projects->close(projects->self);
    }
}

std::string Session::relative(std::string_view path) const {
    const bool inside = path.starts_with(_root) && path.substr(_root.size()).starts_with('/');
    return std::string(inside ? path.substr(_root.size() + 1) : path);
}

const std::string& Session::main_scene() const {
    return _watch->main_scene();
}

const AssetIndex& Session::assets() const {
    return _watch->index();
}

uint64_t Session::imports() const {
    return _watch->imports();
}

void Session::rescan(std::function<void()> then) {
    _watch->rescan(std::move(then));
    request_frame();
}

void Session::select(Selection selection) {
    if (selection != _selection) {
        _selection = std::move(selection);
        request_frame();
    }
}

Outcome Session::run_command(std::string_view command, Json arguments) {
    Outcome outcome = _context.run_command(command, std::move(arguments));
    _documents.take_stock();
    show(outcome);
    rescan();
    return outcome;
}

Json Session::schema_of(std::string_view command) const {
    return _context.schema_of(command);
}

Worker::Activity Session::activity() const {
    const Worker::Activity own = _worker.activity();
    return own.title.empty() ? _watch->activity() : own;
}

bool Session::busy() const {
    return _watch->busy() || _thumbnails->busy() || !activity().title.empty();
}

void Session::show(const Outcome& outcome) {
    _problems.replace("refusal", outcome ? std::vector<Problem>() : outcome.problems);
    if (outcome) {
        if (_notice.error) {
            notify("");
        }
        return;
    }

    notify(cause_of(outcome, "That could not be done"), true);
}

void Session::notify(std::string text, bool error) {
    _notice = {std::move(text), error};
    request_frame();
}

void Session::add_stats(const sconce_stats& stats) {
    if (_stats.size() == frames_of_stats) {
        _stats.erase(_stats.begin());
    }
    _stats.push_back(stats);
}

/// A reload that came upon a changed file first would import it here, in the frame. So there is one
/// only after an edit, or when the watch has just found all imported.
uint32_t Session::reload(bool quiet) {
    if (quiet) {
        const auto& projects = context().require<sconce_projects>();
        projects.follow(projects.self);
    }
    const bool edited = _reloaded_revision != _documents.revision();
    _reloaded_revision = _documents.revision();

    uint32_t swapped = 0;
    if (quiet || edited) {
        const auto& assets = context().require<sconce_assets>();
        assets.reload(assets.self, &swapped);
        _reloads += swapped;
    }
    return swapped;
}

void Session::tick() {
    sconce_deliver(context().get());
    _workspace->tidy();
    _documents.tidy();
    const bool quiet = _watch->tick();
    const bool delivered = _worker.deliver(context());
    const bool pictured = _thumbnails->tick();

    const uint32_t swapped = imports() > 0 ? reload(quiet) : 0;

    const bool reported = _shown_problems != _problems.revision();
    _shown_problems = _problems.revision();
    if (delivered || pictured || swapped > 0 || reported) {
        request_frame();
    } else if (!activity().title.empty()) {
        request_frame(0.05);
    }
}

} // namespace sconce::studio
