/// What is fuzzed: one kind of file, from its bytes to as near a picture as it gets.
#pragma once

#include "mutator.hpp"
#include "support/folders.hpp"
#include "support/test_context.hpp"

#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>
#include <sconce/sconce3d.hpp>

#include <memory>
#include <stdexcept>

namespace sconce::fuzz {

/// An input has broken one of Sconce's promises.
struct Finding : std::logic_error {
    using std::logic_error::logic_error;
};

class Target : protected test::TestContext {
public:
    virtual ~Target() = default;

    /// Whether the input loads. Throws a `Finding` if it is refused with no diagnostic, if a
    /// diagnostic has no message or fix, or if one tells of a fault that Sconce did not expect.
    bool run(std::string_view input);

    /// A format with checksums or chunks keeps them right.
    virtual std::string mutate(std::string_view input, Mutator& mutator) const {
        return mutator.change(input);
    }
    /// One that has the seeds as donors.
    [[nodiscard]] Mutator mutator(uint32_t seed) const;

    /// Files that load.
    std::vector<std::string> seeds;
    /// The texts inside binary seeds.
    std::vector<std::string> donors;

protected:
    /// Throws what a failed call does.
    virtual void load(std::string_view input) = 0;

    /// Takes the files with that extension below a folder of the source tree.
    void add_seeds(std::string_view source_folder, std::string_view extension);

    [[nodiscard]] std::vector<uint8_t> cook(const char* kind, const char* name,
                                            std::string_view bytes) const;
    /// Draws the scene at two times, and casts a ray into it.
    void show(const Scene& scene);

    /// Runs a step that must work, given what went before.
    template <class Step>
    auto insist(const char* promise, const Step& step) {
        try {
            return step();
        } catch (const Failure&) {
            break_promise(promise);
        } catch (const Error& error) {
            context().report(error.problem());
            break_promise(promise);
        }
    }
    [[noreturn]] void break_promise(const std::string& promise);

    test::Scratch folder;
    Renderer3D renderer{context()};

private:
    std::optional<View> _view;
};

struct TargetType {
    std::string_view name;
    std::unique_ptr<Target> (*make)();
};

template <class Type, auto... Arguments>
std::unique_ptr<Target> make_target() {
    return std::make_unique<Type>(Arguments...);
}

std::vector<TargetType> all_targets();

std::vector<TargetType> image_targets();
std::vector<TargetType> model_targets();
std::vector<TargetType> project_targets();
std::vector<TargetType> scene_targets();
std::vector<TargetType> shader_targets();

/// A GLB file with some of everything.
std::string sample_model();
/// Writes the files that the seeds refer to. `prefix` is empty, or ends with a slash.
void write_sample_assets(const test::Scratch& folder, const std::string& prefix = {});
/// A file of `test/fuzz/seeds/`.
std::string seed_file(const std::string& name);

} // namespace sconce::fuzz
