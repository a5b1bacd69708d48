/// A model's file, the files that it names, and how much memory reading them may take.
#pragma once

#include <sconce/cpp/context.hpp>
#include <sconce/cpp/cookery.hpp>

#include <vector>

namespace sconce::model_import {

/// Of all that a model's geometry and animation decode to, and of the meshes cooked from that.
inline constexpr uint64_t max_model_bytes = uint64_t{2} << 30;

/// Each becomes a sub-asset, and takes a thousand times the bytes that declare it.
inline constexpr size_t max_materials = 65536;

class Source {
public:
    Source(Context context, const sconce_source& source);

    [[nodiscard]] Context context() const { return _context; }
    [[nodiscard]] const Cookery& cookery() const { return _cookery; }
    [[nodiscard]] const std::string& path() const { return _path; }
    [[nodiscard]] std::string_view bytes() const { return _bytes; }

    /// Reads a file that is part of the model, by its path from the model's folder.
    [[nodiscard]] std::string read(const std::string& written, const char* code,
                                   uint64_t limit = max_model_bytes) const;
    /// What an artifact should hold to name one of the model's own sub-assets.
    [[nodiscard]] std::string reference_to(const std::string& part) const;

    /// Call it before taking the memory. Fails past `max_model_bytes`.
    void spend(uint64_t bytes);
    /// Fails where the model has more than `limit` of what `plural` names.
    void check_count(size_t count, size_t limit, std::string_view plural) const;

    [[noreturn]] void refuse(const char* code, std::string message, std::string fix = {}) const;
    void warn(const char* code, std::string message, std::string fix = {}) const;

private:
    Context _context;
    Cookery _cookery;
    std::string _path;
    std::string_view _bytes;
    bool _on_disk;
    std::string _self;
    uint64_t _spent = 0;
};

/// Runs `step`, and starts the message of any error with what `subject()` gives.
template <class Subject, class Step>
auto about(const Subject& subject, const Step& step) {
    try {
        return step();
    } catch (Error& error) {
        error.problem().message.insert(0, subject() + ": ");
        throw;
    }
}

/// Whether it has a scheme or a host, and so is no path. A drive's letter is neither.
bool is_remote(std::string_view uri);

/// Valid UTF-8 with no control characters. A stray byte is taken for Latin-1.
std::string clean_name(std::string_view name);

} // namespace sconce::model_import
