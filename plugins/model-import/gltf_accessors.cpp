#include "gltf_accessors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace sconce::model_import {
namespace {

enum Component : uint16_t {
    signed_byte = 5120,
    unsigned_byte = 5121,
    signed_short = 5122,
    unsigned_short = 5123,
    unsigned_int = 5125,
    real = 5126,
};

/// Of an accessor with no buffer view, which a few bytes could otherwise make as large as they
/// like.
constexpr size_t most_implied_items = size_t{1} << 24;

/// Calls `visit` with a value of the type that "componentType" names.
template <class Visit>
void with_type(const Json& holder, const Visit& visit) {
    const Json& type = holder.at("componentType");
    switch (type.integer(0, UINT16_MAX)) {
    case signed_byte:
        return visit(int8_t{});
    case unsigned_byte:
        return visit(uint8_t{});
    case signed_short:
        return visit(int16_t{});
    case unsigned_short:
        return visit(uint16_t{});
    case unsigned_int:
        return visit(uint32_t{});
    case real:
        return visit(float{});
    default:
        type.refuse(fmt::format("{} is not a component type", type.dump()));
    }
}

void require_unsigned(const Json& holder) {
    with_type(holder, [&](auto sample) {
        if (!std::is_unsigned_v<decltype(sample)>) {
            holder.at("componentType").refuse("indices must be unsigned whole numbers");
        }
    });
}

/// `place` has the view and the offset, and `typed` the component type.
template <class Number>
std::vector<Number> read_items(GltfFile& file, const Json& place, const Json& typed, size_t count,
                               size_t lanes) {
    const std::string_view bytes = file.view(place.at("bufferView"));
    const Json& view = file.item(place.at("bufferView"), "bufferViews");
    const uint64_t offset = size_or(place, "byteOffset", 0);

    std::vector<Number> numbers;
    with_type(typed, [&](auto stored) {
        const uint64_t size = lanes * sizeof stored;
        const uint64_t given = size_or(view, "byteStride", 0);
        const uint64_t stride = given != 0 ? given : size;
        if (stride < size) {
            view.refuse(fmt::format("its items have {} bytes, and are {} apart", size, stride));
        }
        if (const uint64_t end = offset + (count - 1) * stride + size;
            count > 0 && end > bytes.size()) {
            place.refuse(fmt::format("its {} items end at byte {}, and its buffer view has {}",
                                     count, end, bytes.size()));
        }

        file.source().spend(count * lanes * sizeof(Number));
        numbers.resize(count * lanes);
        for (size_t item = 0; item < count; ++item) {
            const char* from = bytes.data() + offset + item * stride;
            for (size_t lane = 0; lane < lanes; ++lane) {
                std::memcpy(&stored, from + lane * sizeof stored, sizeof stored);
                numbers[item * lanes + lane] = static_cast<Number>(+stored);
            }
        }
    });
    return numbers;
}

} // namespace

AccessorForm AccessorForm::of(const Json& accessor) {
    // Nothing that is imported may have the smaller matrices.
    constexpr std::string_view types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"};
    constexpr size_t lanes[] = {1, 2, 3, 4, 16};
    AccessorForm form{lanes[accessor.at("type").choice(types)], size_of(accessor, "count")};

    const Json* normalised = member(accessor, "normalized");
    with_type(accessor, [&](auto stored) {
        if (normalised != nullptr && normalised->boolean() && sizeof stored < 4) {
            form.divisor = static_cast<float>(std::numeric_limits<decltype(stored)>::max());
        }
    });
    return form;
}

void AccessorForm::finish(const Json& accessor, Floats& values) const {
    if (divisor != 1) {
        for (float& value : values) {
            value = std::max(value / divisor, -1.0F);
        }
    }
    const auto odd =
        std::find_if(values.begin(), values.end(), [](float one) { return !std::isfinite(one); });
    if (odd != values.end()) {
        accessor.refuse(fmt::format("item {} is not a finite number",
                                    static_cast<size_t>(odd - values.begin()) / lanes));
    }
}

template <class Number>
std::vector<Number> Accessors::decode(const Json& accessor, const AccessorForm& form) {
    std::vector<Number> values;
    if (member(accessor, "bufferView") != nullptr) {
        values = read_items<Number>(_file, accessor, accessor, form.count, form.lanes);
    } else if (form.count > most_implied_items) {
        _file.source().refuse("MDL006", fmt::format("it has no buffer view, and claims {} items, "
                                                    "where the limit is {}",
                                                    form.count, most_implied_items));
    } else {
        _file.source().spend(form.count * form.lanes * sizeof(Number));
        values.resize(form.count * form.lanes);
    }

    if (const Json* sparse = member(accessor, "sparse")) {
        const size_t count = size_of(*sparse, "count");
        const Json& listed = sparse->at("indices");
        require_unsigned(listed);
        const auto places = read_items<uint32_t>(_file, listed, listed, count, 1);
        const auto others =
            read_items<Number>(_file, sparse->at("values"), accessor, count, form.lanes);
        for (size_t item = 0; item < count; ++item) {
            if (places[item] >= form.count) {
                listed.refuse(fmt::format("the sparse index {} is out of range: it has {} items",
                                          places[item], form.count));
            }
            std::copy_n(&others[item * form.lanes], form.lanes, &values[places[item] * form.lanes]);
        }
    }
    return values;
}

Numbers Accessors::numbers(const Json& value) {
    const size_t place = _file.index(value, "accessors");
    if (const auto known = _decoded.find(place); known != _decoded.end()) {
        return known->second;
    }
    return _decoded[place] = _file.with("accessors", place, [&](const Json& accessor) {
        const AccessorForm form = AccessorForm::of(accessor);
        Floats values = decode<float>(accessor, form);
        form.finish(accessor, values);
        return Numbers{std::make_shared<const Floats>(std::move(values)), form.lanes};
    });
}

Numbers Accessors::numbers(const Json& value, size_t lanes) {
    Numbers found = numbers(value);
    if (found.lanes != lanes) {
        value.refuse(fmt::format("'{}' needs {} numbers in an item, and accessors[{}] has {}",
                                 value.key(), lanes, value.dump(), found.lanes));
    }
    return found;
}

std::vector<uint32_t> Accessors::indices(const Json& value) {
    return _file.with("accessors", _file.index(value, "accessors"), [&](const Json& accessor) {
        const AccessorForm form = AccessorForm::of(accessor);
        require_unsigned(accessor);
        if (form.lanes != 1) {
            accessor.at("type").refuse("indices must be SCALAR");
        }
        return decode<uint32_t>(accessor, form);
    });
}

} // namespace sconce::model_import
