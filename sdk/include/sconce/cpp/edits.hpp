/// Edits to a generated material. They lie in its model's .meta, as
/// `"settings": {"edits": {"material/Red": {"id": "<uuid>", "fields": <patch>}}}`.
///
/// A patch is a JSON Merge Patch (RFC 7396), except that `{"id", "path"}` is one value.
#pragma once

#include <sconce/cpp/json.hpp>

namespace sconce {

/// The member of "edits" for a sub-asset: the one with its id, or else the one with its name that
/// is no other's. `id` may be empty. Null where there is none.
const Json* find_edit(const Json& meta, const std::string& name, const std::string& id);

void apply_patch(Json& target, const Json& patch);

/// Adds to `patch` what turns `before` into `after`. All three are objects.
void extend_patch(Json& patch, const Json& before, const Json& after);

} // namespace sconce
