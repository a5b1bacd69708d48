#include "document.hpp"

#include <sconce/cpp/files.hpp>

namespace sconce::scene {

Document::Document(std::string name)
    : file(std::move(name)),
      absolute_file(file.empty() ? "" : from_path(std::filesystem::absolute(to_path(file)))),
      folder(from_path(to_path(absolute_file).parent_path())) {}

Document Document::again() const {
    Document document("");
    document.file = file;
    document.absolute_file = absolute_file;
    document.folder = folder;
    return document;
}

std::shared_ptr<Target> Document::declare_target(Context context, const std::string& name) {
    std::shared_ptr<Target> target = _targets[name].lock();
    if (!target) {
        const auto& views = context.require<sconce_views>();
        target = std::make_shared<Target>(Target{own(views, views.create, views.destroy, 1U, 1U)});
        _targets[name] = target;
    }
    return target;
}

std::shared_ptr<Target> Document::find_target(const std::string& name) const {
    for (const Document* document = this; document != nullptr; document = document->outer) {
        const auto found = document->_targets.find(name);
        if (found != document->_targets.end() && !found->second.expired()) {
            return found->second.lock();
        }
    }
    return nullptr;
}

} // namespace sconce::scene
