#include <sconce/cpp/captures.hpp>

#include <algorithm>
#include <utility>

namespace sconce {
namespace {

std::string text_or_empty(const char* text) {
    return text != nullptr ? text : "";
}

} // namespace

Captures::Captures(Context context, bool innermost)
    : _context(context), _table{.innermost = innermost ? 1U : 0U, .self = this, .take = take} {
    context.contribute(_table);
}

std::vector<Problem>* Captures::divert(std::vector<Problem>* problems) {
    const std::lock_guard lock(_mutex);
    return std::exchange(_by_thread[std::this_thread::get_id()], problems);
}

uint32_t Captures::take(void* self, const sconce_diagnostic* diagnostic) noexcept {
    auto& captures = *static_cast<Captures*>(self);
    try {
        const std::lock_guard lock(captures._mutex);
        const auto found = captures._by_thread.find(std::this_thread::get_id());
        if (found == captures._by_thread.end() || found->second == nullptr) {
            return 0;
        }
        found->second->push_back({.code = text_or_empty(diagnostic->code),
                                  .message = text_or_empty(diagnostic->message),
                                  .fix = text_or_empty(diagnostic->fix),
                                  .origin = Origin::from(&diagnostic->origin),
                                  .severity = diagnostic->severity});
        return 1;
    } catch (const std::exception&) {
        return 0;
    }
}

bool has_error(std::span<const Problem> problems) {
    return std::any_of(problems.begin(), problems.end(),
                       [](const Problem& problem) { return problem.severity == SCONCE_ERROR; });
}

} // namespace sconce
