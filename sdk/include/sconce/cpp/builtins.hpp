#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/context.hpp>

#include <vector>

namespace sconce {

/// Those of every plugin, in the order of their contribution. One that lacks its kind, its name or
/// its bytes is left out; `plugin validate` tells of it.
inline std::vector<sconce_builtin> all_builtins(Context context) {
    std::vector<sconce_builtin> all;
    context.each<sconce_builtins>([&](const sconce_builtins& table) {
        for (const sconce_builtin& builtin :
             std::span(table.builtins, table.builtins != nullptr ? table.count : 0)) {
            if (builtin.kind != nullptr && builtin.name != nullptr && builtin.bytes != nullptr) {
                all.push_back(builtin);
            }
        }
    });
    return all;
}

} // namespace sconce
