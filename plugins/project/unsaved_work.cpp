#include "unsaved_work.hpp"

#include <sconce/projects.h>

namespace sconce::project {

std::vector<std::string> unsaved_paths(Context context) {
    std::vector<std::string> paths;
    context.each<sconce_unsaved_work>([&](const sconce_unsaved_work& work) {
        check(required(work.list, "list")(work.self, add_each_to(paths)));
    });
    return paths;
}

sconce_writer add_each_to(std::vector<std::string>& paths) {
    const auto add = [](void* self, const void* bytes, size_t size) -> sconce_status {
        try {
            static_cast<std::vector<std::string>*>(self)->emplace_back(
                static_cast<const char*>(bytes), size);
            return SCONCE_OK;
        } catch (const std::exception&) {
            return SCONCE_TOO_LARGE;
        }
    };
    return {&paths, add};
}

} // namespace sconce::project
