#pragma once

#include <sconce/cpp/error.hpp>

namespace sconce::authoring {

/// Carries what a callback throws past the C ABI.
class Relay {
public:
    template <class Body>
    sconce_status run(const Body& body) noexcept {
        try {
            body();
            return SCONCE_OK;
        } catch (...) {
            _thrown = std::current_exception();
            return SCONCE_FAILED;
        }
    }

    void finish(sconce_status status) const {
        if (_thrown) {
            std::rethrow_exception(_thrown);
        }
        check(status);
    }

private:
    std::exception_ptr _thrown;
};

} // namespace sconce::authoring
