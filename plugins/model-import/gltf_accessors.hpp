/// A glTF file's typed arrays, as plain numbers.
#pragma once

#include "geometry.hpp"
#include "gltf_file.hpp"

#include <memory>

namespace sconce::model_import {

struct Numbers {
    std::shared_ptr<const Floats> values; ///< All finite.
    size_t lanes = 1;

    [[nodiscard]] size_t count() const { return values->size() / lanes; }
};

/// What an accessor says of its numbers.
struct AccessorForm {
    size_t lanes = 1;
    size_t count = 0;
    float divisor = 1; ///< Of normalised whole numbers.

    static AccessorForm of(const Json& accessor);
    /// Turns numbers as they are stored into what they stand for.
    void finish(const Json& accessor, Floats& values) const;
};

/// Each is decoded once, however many use it. `value` is an accessor's index.
class Accessors {
public:
    explicit Accessors(GltfFile& file) : _file(file) {}

    Numbers numbers(const Json& value);
    /// Fails unless each item has `lanes` numbers.
    Numbers numbers(const Json& value, size_t lanes);
    std::vector<uint32_t> indices(const Json& value);

private:
    template <class Number>
    std::vector<Number> decode(const Json& accessor, const AccessorForm& form);

    GltfFile& _file;
    std::map<size_t, Numbers> _decoded;
};

} // namespace sconce::model_import
