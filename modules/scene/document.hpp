#pragma once

#include <sconce/cpp/context.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/views.h>

#include <map>

namespace sconce::scene {

/// A picture that cameras draw into, and that texture fields show.
struct Target {
    Owned<sconce_view> view;
};

/// One use of a file in a scene: the scene's own, or an instance. References start from it.
class Document {
public:
    /// `name` is empty for a scene that is made in code.
    explicit Document(std::string name);

    /// The target of that name in this document, which is made at its first use.
    std::shared_ptr<Target> declare_target(Context context, const std::string& name);
    /// The nearest of that name, from this document outward; or null.
    [[nodiscard]] std::shared_ptr<Target> find_target(const std::string& name) const;

    [[nodiscard]] const std::map<std::string, std::weak_ptr<Target>>& targets() const {
        return _targets;
    }
    /// Another use of the same file.
    [[nodiscard]] Document again() const;

    std::string file;
    std::string absolute_file; ///< The same file, wherever the working directory has gone since.
    std::string folder;
    const Document* outer = nullptr;
    uint64_t scope = 0; ///< The handle of the node that instances it, or 0.
    uint32_t depth = 0; ///< How many documents lie outside it.

private:
    std::map<std::string, std::weak_ptr<Target>> _targets;
};

} // namespace sconce::scene
