#pragma once

#include <sconce/cpp/error.hpp>
#include <sconce/plugin.h>

#include <span>

namespace sconce {

/// A context that someone else owns, with typed access to its registry.
class Context {
public:
    Context(sconce_context* context) : _context(context) {}

    [[nodiscard]] sconce_context* get() const { return _context; }

    /// Null where no plugin provides the service.
    template <class Table>
    [[nodiscard]] const Table* find() const {
        return static_cast<const Table*>(sconce_find(_context, interface_of<Table>()));
    }

    template <class Table>
    [[nodiscard]] const Table& require() const {
        const auto* table = find<Table>();
        if (table == nullptr) {
            fail_for_missing(interface_of<Table>());
        }
        return *table;
    }

    /// Calls `visit(const Table&)` with each contribution. Fields that an older contributor lacks
    /// have their defaults. The table passed is a copy, good only for that call.
    template <class Table, class Visit>
    void each(Visit&& visit) const {
        for (size_t index = 0;; ++index) {
            const void* found = sconce_contribution(_context, interface_of<Table>(), index);
            if (found == nullptr) {
                return;
            }
            Table table{};
            copy_table(found, &table, sizeof table);
            visit(static_cast<const Table&>(table));
        }
    }

    /// The table must live as long as the plugin.
    template <class Table>
    void provide(const Table& table) const {
        check(sconce_provide(_context, interface_of<Table>(), &table));
    }
    template <class Table>
    void provide(const Table&&) const = delete;

    template <class Table>
    void contribute(const Table& table) const {
        check(sconce_contribute(_context, interface_of<Table>(), &table));
    }
    template <class Table>
    void contribute(const Table&&) const = delete;

    /// With a `key`, the problem is a lasting state: delivered once, until `clear`.
    void report(const Problem& problem, const char* key = nullptr) const;
    void warn(Problem problem, const char* key = nullptr) const;
    void clear(const char* key) const { sconce_clear(_context, key); }

    /// Runs `body`, and turns what it throws into a diagnostic and a status.
    template <class Body>
    sconce_status guard(Body&& body) const noexcept {
        try {
            body();
            return SCONCE_OK;
        } catch (...) {
            return report_current_exception();
        }
    }

private:
    template <class Table>
    static sconce_interface interface_of() {
        return sconce_interface_of(static_cast<const Table*>(nullptr));
    }

    [[noreturn]] static void fail_for_missing(sconce_interface service);
    static void copy_table(const void* from, void* to, size_t size);
    [[nodiscard]] sconce_status report_current_exception() const noexcept;

    sconce_context* _context;
};

/// A problem that is judged again every frame: raised once, and cleared when it stops.
class LastingProblem {
public:
    [[nodiscard]] bool raised() const { return !_key.empty(); }

    /// Does nothing while it is raised.
    void raise(Context context, const Problem& problem);
    void clear(Context context);

private:
    std::string _key;
};

} // namespace sconce
