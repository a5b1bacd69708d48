#include "import_review.hpp"

#include "references.hpp"

#include <span>
#include <tuple>

namespace sconce::project {
namespace {

void count(const Source& source, const ImportOutcome& outcome, sconce_import_counts& counts) {
    if (source.has_failed() || outcome.unsaved.contains(&source)) {
        ++counts.failed;
    } else if (!source.kind.empty() && !source.is_group()) {
        ++(outcome.cooked.contains(&source) ? counts.imported : counts.cached);
    }
}

std::vector<Problem> problems_of(const Workshop& shop, const Source& source,
                                 const ImportOutcome& outcome, uint32_t unresolved,
                                 NearMisses& near_misses) {
    std::vector<Problem> problems;
    const auto add = [&](const std::vector<Problem>& more) {
        problems.insert(problems.end(), more.begin(), more.end());
    };

    if (!source.kind.empty() && !source.is_group() && !can_be_named(source.path)) {
        add({{.code = "AST031",
              .message = "no path can name this file",
              .origin = {.file = shop.folder.absolute(source.path)},
              .severity = SCONCE_WARNING}});
    }
    add(source.seen.problems);
    add(source.meta.seen.problems);
    if (const auto unsaved = outcome.unsaved.find(&source); unsaved != outcome.unsaved.end()) {
        add(unsaved->second);
    }
    for (const Product& product :
         source.is_unreadable() ? std::span<const Product>() : std::span(source.products)) {
        add(product.problems);
        for (const Use& use : has_error(product.problems) ? std::span<const Use>()
                                                          : std::span(product.contents.uses)) {
            if (std::optional<Problem> problem =
                    judge_use(shop.folder, shop.inventory, shop.kitchen, use, near_misses)) {
                problem->severity = unresolved;
                add({*problem});
            }
        }
    }
    return problems;
}

} // namespace

std::vector<Problem> review_import(const Workshop& shop, const ImportOptions& options,
                                   const ImportOutcome& outcome, uint32_t unresolved,
                                   sconce_import_counts& counts) {
    const Source* only = shop.inventory.find(options.only);
    if (!options.only.empty() &&
        (only == nullptr || (only->id.empty() && !only->is_unreadable()))) {
        fail({.code = "AST025",
              .message = "the file is not one of the project's assets",
              .origin = {.file = shop.folder.shown(options.only)},
              .status = SCONCE_NOT_FOUND});
    }

    // Several forms of a source mostly have the same to say, and so do all that a full disk fails.
    std::vector<Problem> problems;
    std::set<std::tuple<std::string, uint32_t, std::string>> said;
    NearMisses near_misses;
    for (const auto& [path, source] : shop.inventory.sources) {
        if (only == nullptr || only == &source) {
            count(source, outcome, counts);
            for (Problem& problem :
                 options.quiet ? std::vector<Problem>()
                               : problems_of(shop, source, outcome, unresolved, near_misses)) {
                if (said.emplace(problem.origin.file, problem.origin.line, problem.message)
                        .second) {
                    problems.push_back(std::move(problem));
                }
            }
        }
    }
    for (const Problem& problem : outcome.problems) {
        if (!options.quiet && (only == nullptr || problem.severity == SCONCE_ERROR)) {
            problems.push_back(problem);
        }
    }
    return problems;
}

} // namespace sconce::project
