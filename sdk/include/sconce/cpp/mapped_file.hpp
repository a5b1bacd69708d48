#pragma once

#include <string>
#include <string_view>

namespace sconce {

/// A plain file's bytes, which the system reads as they are touched.
class MappedFile {
public:
    /// A failure is an `Error` with `code`.
    MappedFile(const std::string& path, const char* code);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    [[nodiscard]] std::string_view bytes() const { return {static_cast<char*>(_start), _size}; }

private:
    void* _start = nullptr;
    size_t _size = 0;
};

} // namespace sconce
