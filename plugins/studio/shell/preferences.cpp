#include "shell/preferences.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/new_file.hpp>

#include <algorithm>
#include <cstdlib>

namespace sconce::studio {
namespace {

constexpr size_t most_recent = 8;

std::string preferences_path() {
    const char* config = std::getenv("XDG_CONFIG_HOME");
    const char* home = std::getenv("HOME");
    return config != nullptr && config[0] == '/' ? std::string(config) + "/sconce/studio.json"
           : home != nullptr && home[0] == '/'   ? std::string(home) + "/.config/sconce/studio.json"
                                                 : "";
}

} // namespace

Preferences::Preferences(bool kept) : _path(kept ? preferences_path() : "") {
    try {
        const Json file = Json::parse(read_file(_path, 1 << 20, "AST010"), {}, "AST107");
        for (const Json& project : file.at("recent").items()) {
            recent.push_back(project.string());
        }
        file.at("docks").reals(docks.sizes);
    } catch (const Error&) {
        docks = {};
    }
}

void Preferences::add_recent(const std::string& project) {
    std::erase(recent, project);
    recent.insert(recent.begin(), project);
    recent.resize(std::min(recent.size(), most_recent));
}

void Preferences::save() const {
    if (_path.empty()) {
        return;
    }
    try {
        const Json file = Json::object({{"recent", Json::array({recent.begin(), recent.end()})},
                                        {"docks", Json::array_of(docks.sizes)}});
        make_folders(std::string(folder_of(_path)), "AST021");
        write_file(_path, file.pretty(), "AST021");
    } catch (const Error&) {
        return;
    }
}

} // namespace sconce::studio
