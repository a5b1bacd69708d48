#include "manifest.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace sconce::core {
namespace {

constexpr std::array<std::string_view, 9> known_fields = {"format",      "name",     "version",
                                                          "description", "library",  "provides",
                                                          "requires",    "optional", "development"};

const std::string& filled(const Json& value) {
    if (value.string().empty()) {
        value.refuse(fmt::format("'{}' is empty", value.key()), "Give it a value.");
    }
    return value.string();
}

ServiceName read_service(const Json& value) {
    const std::string& text = value.string();
    const size_t at = std::min(text.find('@'), text.size());
    const char* end = text.data() + text.size();

    uint32_t major = 1;
    bool valid = at > 0;
    if (at < text.size()) {
        const auto [stop, error] = std::from_chars(&text[at + 1], end, major);
        valid = valid && stop == end && error == std::errc();
    }
    if (!valid) {
        value.refuse(fmt::format("\"{}\" does not name a service", text),
                     R"(Write a name and a major version, such as "sconce.gpu@1".)");
    }
    return {service_text({text.substr(0, at).c_str(), major, 0}), value.origin()};
}

std::vector<ServiceName> read_services(const Json* list) {
    std::vector<ServiceName> services;
    if (list != nullptr) {
        for (const Json& item : list->items()) {
            services.push_back(read_service(item));
        }
    }
    return services;
}

} // namespace

std::string service_text(sconce_interface service) {
    return fmt::format("{}@{}", service.name, service.major);
}

void read_manifest(Context context, std::string_view text, Manifest& manifest) {
    const Json root = Json::parse(text, {.file = manifest.path}, "PLG001");
    root.check_format(1);
    root.warn_of_unknown(context, known_fields, "PLG008");

    manifest.name = filled(root.at("name"));
    manifest.version = filled(root.at("version"));
    manifest.provides = read_services(root.find("provides"));
    manifest.requirements = read_services(root.find("requires"));
    manifest.optional = read_services(root.find("optional"));
    if (const Json* development = root.find("development")) {
        static_cast<void>(development->boolean()); // Only an export goes by it.
    }

    std::string library = filled(root.at("library"));
    std::replace(library.begin(), library.end(), '\\', '/');
    const std::string file_name = from_path(to_path(library).filename()) + '.';
    if (file_name.find(fmt::format("{}.", library_suffix)) == std::string::npos) {
        library += library_suffix;
    }
    manifest.library = to_path(manifest.path).parent_path() / to_path(library);
    manifest.library_origin = root.at("library").origin();
}

} // namespace sconce::core
