#include <sconce/cpp/error.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce {

Origin Origin::from(const sconce_origin* origin) {
    if (origin == nullptr) {
        return {};
    }
    return {.file = origin->file != nullptr ? origin->file : "",
            .node = origin->node != nullptr ? origin->node : "",
            .line = origin->line,
            .column = origin->column};
}

sconce_origin Origin::view() const {
    return {.file = file.empty() ? nullptr : file.c_str(),
            .node = node.empty() ? nullptr : node.c_str(),
            .line = line,
            .column = column};
}

Error::Error(Problem problem) : _problem(std::move(problem)) {}

const char* Failure::what() const noexcept {
    return "a call to Sconce failed; its diagnostic says why";
}

void fail(Problem problem) {
    throw Error(std::move(problem));
}

void misuse(std::string message) {
    fail({.code = "PLG010", .message = std::move(message)});
}

size_t declared_size(const void* object, const char* name) {
    constexpr uint32_t smallest = 8;
    constexpr uint32_t largest = 4096;

    uint32_t size = 0;
    std::memcpy(&size, &required(static_cast<const char*>(object), name), sizeof size);
    if (size < smallest || size > largest || size % 4 != 0) {
        fail({.code = "PLG010",
              .message = fmt::format("'{}' gives its size as {}", name, size),
              .fix = "Start the struct from its _INIT macro."});
    }
    return size;
}

void write(sconce_writer writer, std::span<const uint8_t> bytes) {
    if (writer.write == nullptr) {
        misuse("the writer has no 'write' function");
    }
    const sconce_status status = writer.write(writer.self, bytes.data(), bytes.size());
    if (status != SCONCE_OK) {
        fail({.code = "PLG012",
              .message = fmt::format("the caller's writer refused {} bytes", bytes.size()),
              .status = status});
    }
}

void write(sconce_writer writer, std::string_view text) {
    write(writer, {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

void detail::fail_for_handle(const char* noun, uint64_t id, uint32_t tag) {
    const char* state = "is of another kind or from another context";
    if (id == 0) {
        state = "is null";
    } else if (id >> 44 == tag) {
        state = "is stale: its object has been destroyed";
    }
    fail({.code = "PLG011",
          .message = fmt::format("the {} handle {}", noun, state),
          .status = SCONCE_STALE});
}

void detail::fail_for_full_pool(const char* noun) {
    fail({.code = "PLG012",
          .message = fmt::format("a context holds at most 16,777,216 objects of kind {}", noun),
          .fix = "Destroy those that are no longer needed.",
          .status = SCONCE_TOO_LARGE});
}

} // namespace sconce
