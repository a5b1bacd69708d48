#include "invocation.hpp"

#include "platform.hpp"

#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce::launcher {
namespace {

sconce_status print_text(void* console, const void* bytes, size_t size) {
    static_cast<Console*>(console)->print({static_cast<const char*>(bytes), size});
    return SCONCE_OK;
}

uint32_t cancelled(void* /*console*/) {
    return stop_requested() ? 1 : 0;
}

void show_progress(void* console, uint32_t done, uint32_t total) {
    static_cast<Console*>(console)->show_progress(done, total);
}

Json read_result(Context context, const sconce_command& command, const std::string& text) {
    try {
        Json result = Json::parse(text.empty() ? "{}" : text, {}, "PLG023");
        static_cast<void>(result.members());
        return result;
    } catch (const Error& error) {
        context.report({.code = "PLG023",
                        .message = fmt::format("the result of '{}' cannot be read: {}",
                                               command.name, error.what())});
        return Json::object();
    }
}

} // namespace

sconce_status invoke(Context context, const sconce_command& command, const std::string& arguments,
                     Console& console, Json& result) {
    std::string result_text;
    const sconce_invocation invocation{.size = sizeof(sconce_invocation),
                                       .arguments = arguments.c_str(),
                                       .result = append_to(result_text),
                                       .text = {&console, print_text},
                                       .self = &console,
                                       .cancelled = cancelled,
                                       .progress = show_progress};
    const sconce_status status = command.run(command.self, &invocation);
    sconce_deliver(context.get());

    if (status != SCONCE_OK && !console.saw_error()) {
        context.report({.code = "PLG023",
                        .message = fmt::format("the command '{}' failed with status {}",
                                               command.name, status)});
    }
    result = read_result(context, command, result_text);
    return status;
}

} // namespace sconce::launcher
