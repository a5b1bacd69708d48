/// `portable`
#include "images.hpp"
#include "material_paths.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/uuids.hpp>

#include <fmt/core.h>

#include <map>
#include <set>

namespace sconce::authoring {
namespace {

namespace fs = std::filesystem;

/// Hidden, so that a project neither imports nor ships them.
constexpr const char* inputs_folder = ".inputs";

/// What tells how to read the image itself. Its id and its links belong to the original.
std::optional<Json> settings_of(const std::string& image) {
    const std::string path = image + ".meta";
    if (std::error_code error; !fs::exists(to_path(path), error)) {
        return std::nullopt;
    }
    const Json meta = Json::parse(read_image(path), {.file = path}, "AUT006");
    meta.check_format(1);

    const Json* written = meta.find("settings");
    Json settings = written != nullptr ? *written : Json::object();
    for (const char* link : {"normal", "height", "emission", "atlas"}) {
        settings.erase(link);
    }
    return settings;
}

/// Which file is copied under which name.
class Plan {
public:
    struct Copy {
        std::string source;
        std::string name;
        Use use;
    };

    explicit Plan(const Work& work) : _work(work) {}

    /// Has the reference name its copy, where it gets one.
    void add(Reference& reference, Use use) {
        std::error_code error;
        if (use == Use::shader ||
            (use == Use::input && !fs::is_regular_file(to_path(reference.path), error))) {
            return;
        }
        if (reference.path.empty()) {
            fail({.code = "AUT006",
                  .message = fmt::format("no file is known to have '{}'", reference.text()),
                  .fix = "Open the project that the material lies in, or give the file's path."});
        }
        if (reference.has_part) {
            _work.context().warn(
                {.code = "AUT009",
                 .message = fmt::format("'{}#{}' is part of another file, so it is not copied",
                                        reference.path, reference.part),
                 .fix = "Extract a model's material to get its images as files."});
            return;
        }

        auto [known, is_new] = _names.try_emplace(reference.path);
        if (is_new) {
            known->second = name_for(reference.path, use);
        }
        reference = {.path = known->second};
        _slots[known->second] += use == Use::texture ? 1 : 0;
    }

    [[nodiscard]] const std::vector<Copy>& copies() const { return _copies; }
    [[nodiscard]] bool is_shared(const Copy& copy) const { return _slots.at(copy.name) > 1; }

private:
    /// An input that a texture is a plain copy of needs none of its own.
    std::string name_for(const std::string& source, Use use) {
        _work.proceed();
        const auto [same, is_new] = _by_content.try_emplace(fingerprint_of(read_image(source)));
        if (!is_new && use == Use::input) {
            return same->second;
        }

        const fs::path path = to_path(source);
        const std::string folder = use == Use::input ? inputs_folder + std::string("/") : "";
        std::string name = folder + from_path(path.filename());
        for (int count = 2; !_taken.insert(lower_case(name)).second; ++count) {
            name = fmt::format("{}{}-{}{}", folder, from_path(path.stem()), count,
                               from_path(path.extension()));
        }
        _copies.push_back({source, name, use});
        same->second = name;
        return name;
    }

    const Work& _work;
    std::map<std::string, std::string> _names;
    std::map<std::string, std::string> _by_content;
    std::map<std::string, int> _slots; ///< By a copy's name.
    /// In lower case, since the folder may be taken to a disk that ignores case.
    std::set<std::string> _taken{"staging.json", "committed", lock_name};
    std::vector<Copy> _copies;
};

void make_copy(Work& work, const Plan::Copy& copy, bool shared) {
    const std::string path = work.file(copy.name);
    make_folders(from_path(to_path(path).parent_path()), "AUT007");
    write_file(path, read_image(copy.source), "AUT007");

    const auto settings = copy.use == Use::texture ? settings_of(copy.source) : std::nullopt;
    if (!settings && !shared) {
        return;
    }

    // With the first id that it gives, a project would fix the role of the first slot for all.
    Json meta = Json::object({{"format", 1}});
    if (shared && (!settings || settings->find("role") == nullptr)) {
        meta.set("id", new_uuid());
    }
    meta.set("settings", settings.value_or(Json::object()));
    write_file(path + ".meta", meta.pretty(), "AUT007");
}

} // namespace

Json make_portable(Work& work) {
    work.expect({"resource", "destinationDirectory", "publication"});
    const fs::path destination = work.path_of(work.request().at("destinationDirectory"));
    const Json* saved_at = work.request().find("publication");
    Publication publication{saved_at != nullptr ? work.path_of(*saved_at) : fs::path()};

    Json material = work.resource();
    Plan plan(work);
    change_references(material, [&](Reference& reference, Use use) { plan.add(reference, use); });
    for (const Plan::Copy& copy : plan.copies()) {
        publication.files.push_back(copy.name);
    }

    work.stage(destination, publication);
    recover(destination);
    work.plan_steps(plan.copies().size());
    for (const Plan::Copy& copy : plan.copies()) {
        make_copy(work, copy, plan.is_shared(copy));
        work.finish_step();
    }

    // No power cut may keep the material and lose the names of its images.
    for (const fs::path& folder :
         {to_path(work.file("")), destination, destination.parent_path()}) {
        sync_folder(from_path(folder));
    }
    return Json::object({{"resource", std::move(material)}});
}

} // namespace sconce::authoring
