/// libFuzzer's side: `sconce-fuzz --target=NAME [OPTION...] CORPUS`, or files in place of the
/// corpus.
#include "target.hpp"

#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>

using namespace sconce::fuzz;

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace {

std::unique_ptr<Target> target;
std::optional<Mutator> mutator;

std::string_view text_of(const uint8_t* data, size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

} // namespace

/// Without a target, lists them. Puts the target's seeds into the corpus.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    const std::vector<std::string> words(*arguments, *arguments + *count);
    const bool chosen = words.size() > 1 && words[1].starts_with("--target=");
    for (const TargetType& type : all_targets()) {
        if (!chosen) {
            std::puts(std::string(type.name).c_str());
        } else if (words[1] == "--target=" + std::string(type.name)) {
            target = type.make();
        }
    }
    if (!target) {
        std::fputs(chosen ? "There is no such target. Run with no arguments for a list.\n" : "",
                   stderr);
        std::exit(chosen ? 2 : 0);
    }

    // Registered last, so that it runs before the plugins' libraries are torn down.
    std::atexit([] { target.reset(); });
    mutator = target->mutator(1);
    const std::filesystem::path corpus = words.back();
    for (size_t index = 0; is_directory(corpus) && index < target->seeds.size(); ++index) {
        std::ofstream(corpus / ("seed-" + std::to_string(index)), std::ios::binary)
            << target->seeds[index];
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        target->run(text_of(data, size));
    } catch (const Finding& finding) {
        std::fprintf(stderr, "FINDING: %s\n", finding.what());
        std::abort();
    }
    return 0;
}

/// One change in three is libFuzzer's own, which learns from the comparisons that the code makes.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
    mutator->reseed(seed);
    const std::string changed = seed % 3 == 0 ? "" : target->mutate(text_of(data, size), *mutator);
    if (changed.empty() || changed.size() > max_size) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    std::copy(changed.begin(), changed.end(), data);
    return changed.size();
}
// NOLINTEND(readability-identifier-naming)
