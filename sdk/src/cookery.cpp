#include <sconce/cpp/cookery.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce {
namespace {

sconce_asset_request request_of(const Cookery::Use& use) {
    return {.role = use.role,
            .kind = use.kind.c_str(),
            .reference = use.reference.c_str(),
            .origin = use.origin.view(),
            .options = use.options.empty() ? nullptr : use.options.c_str()};
}

} // namespace

Cookery::Cookery(const sconce_source& source)
    : _table(read_optional(source.cookery, "cookery")), _dependencies(source.dependencies) {}

void Cookery::depend_on(const std::string& path) const {
    if (_dependencies.write != nullptr) {
        write(_dependencies, path);
    }
}

std::optional<Cookery::Found> Cookery::find(const std::string& reference) const {
    Found found;
    if (_table.find == nullptr || _table.find(_table.self, reference.c_str(), append_to(found.path),
                                              append_to(found.reference)) != SCONCE_OK) {
        return std::nullopt;
    }
    return found;
}

std::optional<std::string> Cookery::artifact(const Use& use) const {
    const sconce_asset_request request = request_of(use);
    std::string bytes;
    if (_table.artifact == nullptr ||
        _table.artifact(_table.self, &request, append_to(bytes)) != SCONCE_OK) {
        return std::nullopt;
    }
    return bytes;
}

void Cookery::refer(const Use& use) const {
    if (_table.refer != nullptr) {
        const sconce_asset_request request = request_of(use);
        check(_table.refer(_table.self, &request));
    }
}

void Cookery::sub_asset(const char* kind, const std::string& name, const std::string& key) const {
    if (_table.sub_asset != nullptr) {
        check(_table.sub_asset(_table.self, kind, name.c_str(), key.c_str()));
    }
}

void Cookery::offer(const char* kind, const std::string& reference) const {
    if (_table.offer != nullptr) {
        check(_table.offer(_table.self, kind, reference.c_str()));
    }
}

void Cookery::remember(const std::string& json) const {
    if (_table.remember != nullptr) {
        check(_table.remember(_table.self, json.c_str()));
    }
}

std::optional<std::string> Cookery::join(const char* kind, const std::string& name) const {
    if (_table.join == nullptr) {
        return std::nullopt;
    }
    std::string reference;
    check(_table.join(_table.self, kind, name.c_str(), append_to(reference)));
    return reference;
}

} // namespace sconce
