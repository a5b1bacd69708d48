/// Failures as exceptions, on the C++ side of the ABI.
#pragma once

#include <sconce/diagnostics.h>

#include <exception>
#include <string>

namespace sconce {

/// A `sconce_origin` that owns its text.
struct Origin {
    std::string file;
    std::string node;
    uint32_t line = 0;
    uint32_t column = 0;

    /// `origin` may be null.
    static Origin from(const sconce_origin* origin);

    /// Points into this object.
    [[nodiscard]] sconce_origin view() const;
};

/// A diagnostic that has not been reported yet.
struct Problem {
    std::string code;
    std::string message;
    std::string fix; ///< Empty takes the code's own.
    Origin origin;
    sconce_status status = SCONCE_INVALID;
    uint32_t severity = SCONCE_ERROR;
};

/// Thrown to fail a call. The ABI's edge reports the problem and returns its status.
class Error : public std::exception {
public:
    explicit Error(Problem problem);

    [[nodiscard]] const char* what() const noexcept override { return _problem.message.c_str(); }
    [[nodiscard]] const Problem& problem() const { return _problem; }
    [[nodiscard]] Problem& problem() { return _problem; }

private:
    Problem _problem;
};

/// A call across the ABI has failed, and the callee has already reported why.
class Failure : public std::exception {
public:
    explicit Failure(sconce_status status) : _status(status) {}

    [[nodiscard]] const char* what() const noexcept override;
    [[nodiscard]] sconce_status status() const { return _status; }

private:
    sconce_status _status;
};

[[noreturn]] void fail(Problem problem);

/// Fails for a mistake in the calling program: a bad argument, or a call out of turn.
[[noreturn]] void misuse(std::string message);

inline void check(sconce_status status) {
    if (status != SCONCE_OK) {
        throw Failure(status);
    }
}

/// Dereferences an argument that may not be null.
template <class T>
T& required(T* pointer, const char* name) {
    if (pointer == nullptr) {
        misuse(std::string("'") + name + "' is null");
    }
    return *pointer;
}

inline std::string_view required_text(const char* text, const char* name) {
    return &required(text, name);
}

} // namespace sconce
