#pragma once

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
    std::vector<std::string> _schemas;
    std::vector<sconce_command> _tables;
};

} // namespace sconce::documents
