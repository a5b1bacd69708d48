/// Values for a shader's parameters, which outlast changes to the shader.
#pragma once

#include "scene.hpp"

namespace sconce::scene {

/// The materials that a set of entries is for.
struct Recipient {
    std::vector<const Layout*> layouts;
    bool failed = false;   ///< Whether one did not load, which has been reported.
    bool per_node = false; ///< Whether it takes only a few `@instance` parameters.

    /// `material` may be null.
    void add(const Scene& scene, const Resource* material);
    /// Null for an unknown name.
    [[nodiscard]] const Parameter* find(std::string_view name) const;
    /// Why no entry of that name can be active, if so.
    [[nodiscard]] Entry::Fault judge(std::string_view name) const;
    /// Explains any fault but a wrong shape. The caller adds the origin.
    [[nodiscard]] Problem explain(Entry::Fault fault, std::string_view name) const;
    /// Fails where `judge` finds a fault.
    [[nodiscard]] const Parameter& require(const Node& node, std::string_view name) const;
};

/// Null for an unknown name.
Entry* find_entry(Entries& entries, std::string_view name);
/// An entry for the member, which takes its type when it is settled.
Entry entry_from(const Json& member, Occasion occasion);
/// Puts the entry last, in place of any of that name, whose animation it takes over.
void put_entry(Entries& entries, Entry entry);

/// Works out which entries are active. A new fault fails a call, and is otherwise reported.
void settle(const Node& node, Entries& entries, const Recipient& recipient, Occasion occasion);
/// The same for one fault of something that is written at `origin`.
void complain(const Node& node, Problem problem, const Origin& origin, Occasion occasion);

/// Without its type.
Json plain_value(const sconce_value& value);
/// The value in effect for that name, as JSON; or else the one that is kept. Fails for neither.
std::string entry_text(const Node& node, Entries& entries, const Recipient& recipient,
                       std::string_view name);
/// The value in effect. Fails where the parameter is absent.
sconce_value effective_value(const Node& node, Entries& entries, const Recipient& recipient,
                             std::string_view name);
/// The authored values with their types, as a JSON object.
std::string entries_text(const Entries& entries);

} // namespace sconce::scene
