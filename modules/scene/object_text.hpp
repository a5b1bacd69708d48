/// JSON that is put together as text, since `Json::set` takes time for each member that is there.
#pragma once

#include <sconce/cpp/json.hpp>

namespace sconce::scene {

/// Each member and item is followed by a comma, which `close` takes back from the last.
inline void add_member(std::string& out, std::string_view name, std::string_view text) {
    out.append(Json(std::string(name)).dump()).append(": ").append(text).append(", ");
}

inline void close(std::string& out, char bracket) {
    if (out.ends_with(", ")) {
        out.resize(out.size() - 2);
    }
    out += bracket;
}

} // namespace sconce::scene
