#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>

namespace sconce::shader_compiler {

/// `shader compile`: checks a shader, plain and with each of its variants.
class CompileCommand : public Provider {
public:
    explicit CompileCommand(Context context);

    [[nodiscard]] const sconce_command& table() const { return _table; }

private:
    void run(const sconce_invocation* invocation) const;

    sconce_command _table;
};

} // namespace sconce::shader_compiler
