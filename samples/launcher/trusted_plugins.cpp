#include "trusted_plugins.hpp"

#include "parameter.hpp"

#include <sconce/cpp/projects.hpp>

namespace sconce::launcher {

std::string subject_of(const Request& request) {
    if (!request.command) {
        return ".";
    }

    const Json arguments = Json::parse(request.arguments, {}, "PLG010");
    const Json* first = nullptr;
    for (const Parameter& parameter : read_schema(request.command->schema)) {
        const Json* value = arguments.find(parameter.key, Json::Type::string);
        if (value == nullptr || !parameter.positional || parameter.path == Parameter::Path::none) {
            continue;
        }
        if (parameter.path == Parameter::Path::write) {
            return value->string();
        }
        first = first != nullptr ? first : value;
    }
    return first != nullptr ? first->string() : ".";
}

std::vector<std::string> plugin_folders_of(Context context, const std::string& path) {
    const auto& projects = context.require<sconce_projects>();
    std::string root;
    check(projects.find(projects.self, path.c_str(), append_to(root)));
    return listed_plugin_folders(root);
}

} // namespace sconce::launcher
