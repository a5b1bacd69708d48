/// Signals, the terminal, the standard streams and child processes.
#pragma once

#include <cstdio>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sconce::launcher {

/// From here on, the first Ctrl-C only asks to stop, and a closed pipe only fails a write.
void handle_signals();
bool stop_requested();

bool standard_error_is_terminal();

/// Gives the only way to standard output. What anyone else prints goes to standard error.
std::FILE* reserve_standard_output();
/// Writes and flushes. On failure `errno` says why.
bool write_whole(std::FILE* stream, std::string_view text);

/// The only way to standard input. Anyone else finds it empty.
class ReservedInput {
public:
    ReservedInput();
    ReservedInput(const ReservedInput&) = delete;
    ReservedInput& operator=(const ReservedInput&) = delete;
    ~ReservedInput();

    /// The count of bytes that were read, which is 0 after a tenth of a second with none. Gives
    /// nothing at the end of the input.
    [[nodiscard]] std::optional<size_t> read(std::span<char> buffer) const;

private:
    int _descriptor;
};

/// For this process and its children. No other thread may be using the environment.
void set_variable(const char* name, const std::string& value);

struct ChildEnd {
    std::string output;
    std::string signal; ///< Describes the one that ended it, if any did.
    int exit_code = 0;
    bool given_up = false;
};

/// Runs this program again, with no input, and collects its standard output. Asks `give_up` often,
/// and kills the child once that is true.
ChildEnd run_self(std::vector<std::string> arguments, const std::function<bool()>& give_up);

} // namespace sconce::launcher
