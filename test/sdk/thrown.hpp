#pragma once

#include <sconce/cpp/error.hpp>

#include <catch2/catch.hpp>

namespace sconce::test {

/// The problem that `body` throws. Fails the test if it throws none.
template <class Body>
Problem thrown_by(Body&& body) {
    try {
        body();
    } catch (const Error& error) {
        return error.problem();
    }
    FAIL("nothing was refused");
    return {};
}

/// "line:column"
inline std::string place(const Origin& origin) {
    return std::to_string(origin.line) + ":" + std::to_string(origin.column);
}

} // namespace sconce::test
