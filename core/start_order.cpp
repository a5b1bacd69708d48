#include "start_order.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace sconce::core {
namespace {

bool waits_for(const Manifest& user, const Manifest& provider) {
    const auto provided = [&](const ServiceName& service) {
        return std::any_of(provider.provides.begin(), provider.provides.end(),
                           [&](const ServiceName& offer) { return offer.text == service.text; });
    };
    return std::any_of(user.requirements.begin(), user.requirements.end(), provided) ||
           std::any_of(user.optional.begin(), user.optional.end(), provided);
}

/// Whether `start` waits for itself, through others that are `waiting`.
bool is_in_loop(size_t start, std::span<const Manifest* const> manifests,
                std::vector<size_t> waiting) {
    std::vector<size_t> reached{start};
    for (size_t next = 0; next < reached.size(); ++next) {
        const Manifest& user = *manifests[reached[next]];
        const auto awaited = std::partition(waiting.begin(), waiting.end(), [&](size_t index) {
            return !waits_for(user, *manifests[index]);
        });
        reached.insert(reached.end(), awaited, waiting.end());
        waiting.erase(awaited, waiting.end());
    }
    return std::count(reached.begin(), reached.end(), start) > 1;
}

} // namespace

StartOrder start_order(std::span<const Manifest* const> manifests) {
    std::map<std::string_view, int> waiting_providers;
    for (const Manifest* manifest : manifests) {
        for (const ServiceName& service : manifest->provides) {
            ++waiting_providers[service.text];
        }
    }

    const auto settled = [&](const std::vector<ServiceName>& services) {
        return std::all_of(services.begin(), services.end(), [&](const ServiceName& service) {
            return waiting_providers[service.text] == 0;
        });
    };
    const auto can_start = [&](size_t index) { return settled(manifests[index]->requirements); };
    const auto has_all = [&](size_t index) {
        return can_start(index) && settled(manifests[index]->optional);
    };

    StartOrder result{.blocked = std::vector<size_t>(manifests.size())};
    std::vector<size_t>& waiting = result.blocked;
    std::iota(waiting.begin(), waiting.end(), 0);
    while (true) {
        auto next = std::find_if(waiting.begin(), waiting.end(), has_all);
        if (next == waiting.end()) {
            next = std::find_if(waiting.begin(), waiting.end(), [&](size_t index) {
                return can_start(index) && is_in_loop(index, manifests, waiting);
            });
        }
        if (next == waiting.end()) {
            next = std::find_if(waiting.begin(), waiting.end(), can_start);
        }
        if (next == waiting.end()) {
            return result;
        }

        for (const ServiceName& service : manifests[*next]->provides) {
            --waiting_providers[service.text];
        }
        result.order.push_back(*next);
        waiting.erase(next);
    }
}

} // namespace sconce::core
