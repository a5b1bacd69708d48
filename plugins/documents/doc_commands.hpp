#pragma once

#include "command_list.hpp"
#include "generated_material.hpp"
#include "service.hpp"

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>

namespace sconce::documents {

/// `sconce doc ...`
class DocCommands : public Provider {
public:
    DocCommands(Context context, Service& service, KeptFiles& kept);

private:
    void get(const sconce_invocation* invocation) const;
    template <uint32_t Operation>
    void edit(const sconce_invocation* invocation) const;
    template <auto Function>
    void step(const sconce_invocation* invocation) const;
    void write_text(const sconce_invocation* invocation) const;
    void save(const sconce_invocation* invocation) const;
    void status(const sconce_invocation* invocation) const;

    [[nodiscard]] OpenFile open(const sconce_invocation& invocation, const Json& arguments) const;

    Service& _service;
    KeptFiles& _kept;
    mutable Captures _captures;
    CommandList _commands{context(), this};
};

} // namespace sconce::documents
