/// The thin skin between a plugin's C++ and the C ABI.
#pragma once

#include <sconce/cpp/context.hpp>

#include <span>

namespace sconce {

/// The base of an object whose address is a table's `self`.
class Provider {
public:
    explicit Provider(Context context) : _context(context) {}
    Provider(const Provider&) = delete;
    Provider& operator=(const Provider&) = delete;

    [[nodiscard]] Context context() const { return _context; }

protected:
    ~Provider() = default;

private:
    Context _context;
};

namespace detail {

template <auto Method, class Class, class... Arguments>
sconce_status call_method(void* self, Arguments... arguments) noexcept {
    auto& object = *static_cast<Class*>(self);
    return object.context().guard([&] { (object.*Method)(arguments...); });
}

template <auto Method, class Class, class... Arguments>
constexpr auto thunk(void (Class::*)(Arguments...)) {
    return &call_method<Method, Class, Arguments...>;
}

template <auto Method, class Class, class... Arguments>
constexpr auto thunk(void (Class::*)(Arguments...) const) {
    return &call_method<Method, Class, Arguments...>;
}

template <class Plugin>
inline constexpr sconce_plugin descriptor = {
    sizeof(sconce_plugin), SCONCE_ABI,
    [](sconce_context* context, void** state) {
        return Context(context).guard([&] { *state = new Plugin(Context(context)); });
    },
    [](void* state) { delete static_cast<Plugin*>(state); }};

} // namespace detail

/// A table entry for a `void` member function of a `Provider`: `.draw = method<&Sprites::draw>`.
/// What the function throws becomes a diagnostic and a status.
template <auto Method>
inline constexpr auto method = detail::thunk<Method>(Method);

constexpr sconce_codes code_table(std::span<const sconce_code> codes) {
    return {.count = static_cast<uint32_t>(codes.size()), .codes = codes.data()};
}

} // namespace sconce

/// Exports a class as the plugin. Its constructor takes a `sconce::Context`, and starts it.
#define SCONCE_PLUGIN(Class)                                                                       \
    const sconce_plugin* sconce_plugin_entry(void) {                                               \
        return &::sconce::detail::descriptor<Class>;                                               \
    }
