#include "invocation.hpp"

#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce::launcher {
namespace {

sconce_status print_text(void* self, const void* bytes, size_t size) {
    static_cast<Surroundings*>(self)->print({static_cast<const char*>(bytes), size});
    return SCONCE_OK;
}

uint32_t cancelled(void* self) {
    return static_cast<Surroundings*>(self)->cancelled() ? 1 : 0;
}

void show_progress(void* self, uint32_t done, uint32_t total) {
    static_cast<Surroundings*>(self)->show_progress(done, total);
}

void show_picture(void* self, const char* path) {
    static_cast<Surroundings*>(self)->show_picture(path);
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
                     Surroundings& surroundings, Json& result) {
    std::string result_text;
    const sconce_invocation invocation{.size = sizeof(sconce_invocation),
                                       .lasting = surroundings.lasting() ? 1U : 0U,
                                       .arguments = arguments.c_str(),
                                       .result = append_to(result_text),
                                       .text = {&surroundings, print_text},
                                       .self = &surroundings,
                                       .cancelled = cancelled,
                                       .progress = show_progress,
                                       .picture = show_picture};
    const sconce_status status = command.run(command.self, &invocation);
    sconce_deliver(context.get());

    if (status != SCONCE_OK && !surroundings.saw_error()) {
        context.report({.code = "PLG023",
                        .message = fmt::format("the command '{}' failed with status {}",
                                               command.name, status)});
    }
    result = read_result(context, command, result_text);
    return status;
}

} // namespace sconce::launcher
