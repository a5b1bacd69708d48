#include <sconce/cpp/context.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace sconce {

void Context::report(const Problem& problem, const char* key) const {
    const sconce_diagnostic diagnostic{.severity = problem.severity,
                                       .code = problem.code.c_str(),
                                       .message = problem.message.c_str(),
                                       .fix = problem.fix.empty() ? nullptr : problem.fix.c_str(),
                                       .key = key,
                                       .origin = problem.origin.view()};
    sconce_report(_context, &diagnostic);
}

void Context::warn(Problem problem, const char* key) const {
    problem.severity = SCONCE_WARNING;
    report(problem, key);
}

void Context::fail_for_missing(sconce_interface service) {
    fail({.code = "PLG005",
          .message = fmt::format("no loaded plugin provides {}@{}", service.name, service.major),
          .status = SCONCE_UNSUPPORTED});
}

void Context::copy_table(const void* from, void* to, size_t size) {
    uint32_t given = 0;
    std::memcpy(&given, from, sizeof given);
    std::memcpy(to, from, std::min<size_t>(given, size));
}

sconce_status Context::report_current_exception() const noexcept {
    const auto unexpected = [this](const char* message) {
        const sconce_diagnostic diagnostic{.code = "PLG012", .message = message};
        sconce_report(_context, &diagnostic);
        return SCONCE_FAILED;
    };

    try {
        throw;
    } catch (const Failure& failure) {
        return failure.status();
    } catch (const Error& error) {
        report(error.problem());
        return error.problem().status;
    } catch (const std::bad_alloc&) {
        return unexpected("there is not enough memory");
    } catch (const std::exception& exception) {
        return unexpected(exception.what());
    } catch (...) {
        return unexpected("an exception of an unknown type was thrown");
    }
}

void LastingProblem::raise(Context context, const Problem& problem) {
    if (!raised()) {
        _key = fmt::format("{}/{}", problem.code, sconce_new_handle_tag());
        context.report(problem, _key.c_str());
    }
}

void LastingProblem::clear(Context context) {
    if (raised()) {
        context.clear(_key.c_str());
        _key.clear();
    }
}

} // namespace sconce
