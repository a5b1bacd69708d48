#pragma once

#include "overrides.hpp"

namespace sconce::render2d {

/// The values of a list's sprites. They are kept by name and type, so one whose parameter goes away
/// is inactive until it returns.
class ListOverrides {
public:
    /// Fails, and changes nothing, for a wrong name, type or value, or a ninth parameter.
    void set(size_t first, size_t count, const sconce_override& given,
             const InstanceLayout& layout);
    void truncate(size_t count);

    /// Finds each parameter in the layout.
    void bind(const InstanceLayout& layout);
    [[nodiscard]] uint32_t mask() const { return _mask; }
    /// The room that each sprite takes; 0 where nothing is active.
    [[nodiscard]] uint32_t words_each() const { return _words_each; }

    void write(size_t sprite, uint32_t* out) const;

private:
    struct Column {
        std::string name;
        uint32_t type = 0;
        uint32_t instance = SCONCE_NOT_INSTANCE;
        std::vector<std::optional<std::array<uint32_t, 4>>> values; ///< By sprite.
        size_t value_count = 0;

        void reset(size_t first, size_t end);
    };

    void drop_empty_columns();

    std::vector<Column> _columns; ///< The active ones first, by their parameters' numbers.
    size_t _active_count = 0;
    uint32_t _mask = 0;
    uint32_t _words_each = 0;
};

} // namespace sconce::render2d
