#pragma once

#include "command_list.hpp"
#include "rearrangement.hpp"

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>

namespace sconce::documents {

/// `sconce node ...`
class NodeCommands : public Provider {
public:
    NodeCommands(Context context, KeptFiles& kept);

private:
    /// `Change` is `void(Rearrangement&, const Json& arguments)`.
    template <auto Change>
    void run(const sconce_invocation* invocation) const;

    KeptFiles& _kept;
    mutable Captures _captures;
    CommandList _commands{context(), this};
};

} // namespace sconce::documents
