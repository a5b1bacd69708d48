/// Services are found when a command runs, so each command needs only its own.
#pragma once

#include <sconce/cpp/context.hpp>

namespace sconce::tools {

[[noreturn]] void fail_for_service(Context context, sconce_interface service,
                                   std::string_view command);

/// Fails, and names the plugin that is not loaded, where the service is missing.
template <class Table>
const Table& service_for(Context context, std::string_view command) {
    const auto* table = context.find<Table>();
    if (table == nullptr) {
        fail_for_service(context, sconce_interface_of(table), command);
    }
    return *table;
}

} // namespace sconce::tools
