/// Making handles, and holding other people's.
#pragma once

#include <sconce/cpp/error.hpp>
#include <sconce/plugin.h>

#include <memory>
#include <utility>
#include <vector>

namespace sconce {

namespace detail {
[[noreturn]] void fail_for_handle(const char* noun, uint64_t id, uint32_t tag);
[[noreturn]] void fail_for_full_pool(const char* noun);
} // namespace detail

/// Objects that are named by handles. A handle is 20 bits of the pool's tag, 20 of generation and
/// 24 of index. Objects never move.
template <class Handle, class T>
class Pool {
public:
    /// `noun` names the objects in diagnostics.
    explicit Pool(const char* noun) : _noun(noun), _tag(sconce_new_handle_tag()) {}

    Handle add(T object) { return adopt(std::make_unique<T>(std::move(object))); }

    Handle adopt(std::unique_ptr<T> object) {
        if (_free.empty()) {
            if (_entries.size() >= generation_step) {
                detail::fail_for_full_pool(_noun);
            }
            _entries.push_back({uint64_t{_tag} << tag_shift | _entries.size(), nullptr});
            _free.push_back(static_cast<uint32_t>(_entries.size() - 1));
        }

        Entry& entry = _entries[_free.back()];
        _free.pop_back();
        entry.object = std::move(object);
        return Handle{entry.id};
    }

    /// Null for a handle that is null, stale or foreign.
    [[nodiscard]] T* find(Handle handle) const {
        const uint32_t index = SCONCE_HANDLE_INDEX(handle);
        const bool live = index < _entries.size() && _entries[index].id == handle.id;
        return live ? _entries[index].object.get() : nullptr;
    }

    /// Fails with `SCONCE_STALE` for such a handle.
    T& operator[](Handle handle) const {
        T* object = find(handle);
        if (object == nullptr) {
            detail::fail_for_handle(_noun, handle.id, _tag);
        }
        return *object;
    }

    /// Makes the handle stale, and hands the object over.
    std::unique_ptr<T> remove(Handle handle) {
        (*this)[handle];
        Entry& entry = _entries[SCONCE_HANDLE_INDEX(handle)];

        // An index that has used up its generations is retired, so no handle comes back to life.
        if ((entry.id + generation_step) >> tag_shift == _tag) {
            _free.push_back(SCONCE_HANDLE_INDEX(handle));
            entry.id += generation_step;
        }
        return std::move(entry.object);
    }

    /// Calls `visit(Handle, T&)`, which may remove objects.
    template <class Visit>
    void each(Visit&& visit) const {
        for (size_t index = 0; index < _entries.size(); ++index) {
            if (_entries[index].object) {
                visit(Handle{_entries[index].id}, *_entries[index].object);
            }
        }
    }

private:
    static constexpr uint64_t generation_step = uint64_t{1} << 24;
    static constexpr int tag_shift = 44;

    struct Entry {
        uint64_t id;
        std::unique_ptr<T> object;
    };

    const char* _noun;
    uint32_t _tag;
    std::vector<Entry> _entries;
    std::vector<uint32_t> _free;
};

/// A plugin's own state for each of another service's objects, made at the first use.
template <class Handle, class T>
class SideTable {
public:
    [[nodiscard]] T* find(Handle handle) const {
        const uint32_t index = SCONCE_HANDLE_INDEX(handle);
        return index < _entries.size() ? _entries[index].get() : nullptr;
    }

    /// `handle` must be live.
    template <class... Arguments>
    T& obtain(Handle handle, Arguments&&... arguments) {
        const uint32_t index = SCONCE_HANDLE_INDEX(handle);
        if (index >= _entries.size()) {
            _entries.resize(index + 1);
        }
        if (!_entries[index]) {
            _entries[index] = std::make_unique<T>(std::forward<Arguments>(arguments)...);
        }
        return *_entries[index];
    }

    /// Must be called when the object goes, since its index will be given to another.
    void erase(Handle handle) {
        if (find(handle) != nullptr) {
            _entries[SCONCE_HANDLE_INDEX(handle)].reset();
        }
    }

private:
    std::vector<std::unique_ptr<T>> _entries;
};

/// Destroys or releases a handle when it goes out of scope.
template <class Handle>
class Owned {
public:
    using Drop = sconce_status (*)(void* self, Handle handle);

    Owned() = default;
    Owned(void* self, Drop drop, Handle handle) : _self(self), _drop(drop), _handle(handle) {}
    Owned(Owned&& other) noexcept { swap(other); }
    Owned& operator=(Owned&& other) noexcept {
        Owned(std::move(other)).swap(*this);
        return *this;
    }
    ~Owned() {
        if (_handle.id != 0) {
            _drop(_self, _handle);
        }
    }

    [[nodiscard]] Handle get() const { return _handle; }
    operator Handle() const& { return _handle; }
    operator Handle() const&& = delete;
    explicit operator bool() const { return _handle.id != 0; }

private:
    void swap(Owned& other) noexcept {
        std::swap(_self, other._self);
        std::swap(_drop, other._drop);
        std::swap(_handle, other._handle);
    }

    void* _self = nullptr;
    Drop _drop = nullptr;
    Handle _handle{};
};

/// Calls `create(table.self, arguments..., &handle)`, and owns the result:
/// `own(gpu, gpu.create_buffer, gpu.destroy_buffer, size)`.
template <class Table, class Create, class Handle, class... Arguments>
Owned<Handle> own(const Table& table, Create create, sconce_status (*drop)(void*, Handle),
                  Arguments&&... arguments) {
    Handle handle{};
    check(create(table.self, std::forward<Arguments>(arguments)..., &handle));
    return {table.self, drop, handle};
}

/// Takes a hold on a texture or material, which may be null.
template <class Table, class Handle>
Owned<Handle> hold(const Table& table, Handle handle) {
    if (handle.id != 0) {
        check(table.retain(table.self, handle));
    }
    return {table.self, table.release, handle};
}

} // namespace sconce
