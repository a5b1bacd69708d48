#pragma once

#include "support/folders.hpp"
#include "support/test_context.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/documents.h>

namespace sconce::test {

/// A file that is open as a document.
class Opened {
public:
    Opened(const TestContext& host, std::string file)
        : path(std::move(file)), table(host.service<sconce_documents>()),
          handle(own(table, table.open, table.close, path.c_str())) {}

    [[nodiscard]] bool edit(uint32_t operation, const std::string& pointer,
                            const std::string& value = {}, uint64_t gesture = 0) const {
        const sconce_edit one{
            .operation = operation, .pointer = pointer.c_str(), .value = value.c_str()};
        return table.edit(table.self, handle, &one, 1, sizeof one, gesture) == SCONCE_OK;
    }
    [[nodiscard]] bool set(const std::string& pointer, const std::string& value,
                           uint64_t gesture = 0) const {
        return edit(SCONCE_EDIT_SET, pointer, value, gesture);
    }
    [[nodiscard]] bool undo() const { return table.undo(table.self, handle) == SCONCE_OK; }
    [[nodiscard]] bool redo() const { return table.redo(table.self, handle) == SCONCE_OK; }
    [[nodiscard]] bool discard() const { return table.discard(table.self, handle) == SCONCE_OK; }
    [[nodiscard]] bool save(bool overwrite = false) const {
        return table.save(table.self, handle, overwrite ? 1 : 0) == SCONCE_OK;
    }
    void refresh() const { check(table.refresh(table.self)); }

    /// Empty where it fails.
    [[nodiscard]] std::string get(const std::string& pointer = {}) const {
        std::string text;
        table.get(table.self, handle, pointer.c_str(), append_to(text));
        return text;
    }
    [[nodiscard]] sconce_document_info info() const {
        sconce_document_info info;
        check(table.describe(table.self, handle, &info));
        return info;
    }

    std::string path;
    const sconce_documents& table;
    Owned<sconce_document> handle;
};

/// A context with no device, and a folder.
struct Desk : TestContext {
    /// Most refusals here are meant, so their diagnostics are not printed.
    ~Desk() { take(); }

    Opened open(std::string_view name, std::string_view text) const {
        return {*this, scratch.write(name, text)};
    }

    Scratch scratch;
};

} // namespace sconce::test
