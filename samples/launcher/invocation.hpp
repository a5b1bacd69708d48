#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/json.hpp>

namespace sconce::launcher {

/// Whoever a command runs for: a person at the console, or an MCP client.
class Surroundings {
public:
    /// Takes text for people.
    virtual void print(std::string_view text) = 0;
    virtual void show_progress(uint32_t done, uint32_t total) = 0;
    virtual void show_picture(const char* path) = 0;

    [[nodiscard]] virtual bool cancelled() const = 0;
    [[nodiscard]] virtual bool lasting() const = 0;
    [[nodiscard]] virtual bool saw_error() const = 0;

protected:
    ~Surroundings() = default;
};

/// Runs a command, and puts its result object into `result`. Afterwards, a status that is not
/// `SCONCE_OK` has an error diagnostic to explain it.
sconce_status invoke(Context context, const sconce_command& command, const std::string& arguments,
                     Surroundings& surroundings, Json& result);

} // namespace sconce::launcher
