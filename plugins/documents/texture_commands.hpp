#pragma once

#include "command_list.hpp"
#include "open_file.hpp"

#include <sconce/commands.h>
#include <sconce/cpp/captures.hpp>
#include <sconce/cpp/plugin.hpp>

namespace sconce::documents {

/// `sconce texture ...`: an image's import settings, through the document of its .meta.
class TextureCommands : public Provider {
public:
    TextureCommands(Context context, KeptFiles& kept);

private:
    class Job;
    /// Keys, and their values as typed.
    using Assignments = std::vector<std::pair<std::string, std::string>>;

    void get(const sconce_invocation* invocation) const;
    void schema(const sconce_invocation* invocation) const;
    void set(const sconce_invocation* invocation) const;
    void channel(const sconce_invocation* invocation) const;
    void reset_channel(const sconce_invocation* invocation) const;
    void reset(const sconce_invocation* invocation) const;
    void validate(const sconce_invocation* invocation) const;
    void apply(const sconce_invocation* invocation) const;

    void assign(const sconce_invocation& invocation, const Assignments& assignments) const;

    KeptFiles& _kept;
    mutable Captures _captures;
    CommandList _commands{context(), this};
};

} // namespace sconce::documents
