/// Fields from the three kinds of schema: a component's, an importer's and a shader's.
#pragma once

#include "inspector/fields.hpp"

#include <sconce/components.h>
#include <sconce/cpp/shader_artifact.hpp>

namespace sconce::studio {

/// `defaults` are the component's.
Field field_of(const sconce_field& field, const std::byte* defaults);
/// From a member of a JSON Schema's "properties".
Field field_of(const Json& property);
Field field_of(const ShaderParameter& parameter);

/// A parameter's value without the type that it may be written with, as in {"float": 1}.
const Json& untyped(const Json& value);

} // namespace sconce::studio
