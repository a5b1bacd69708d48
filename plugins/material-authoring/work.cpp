#include "work.hpp"

#include "material_paths.hpp"

#include <sconce/cpp/files.hpp>

#include <algorithm>

namespace sconce::authoring {

Work::Work(Context context, Captures& captures, const Json& request, Signals& signals,
           std::optional<JobFolder>& folder)
    : _context(context), _captures(captures), _codecs(context.require<sconce_codecs>()),
      _request(request), _signals(signals), _folder(folder) {}

Json Work::run() {
    constexpr std::string_view names[] = {"analyzeTextures", "inspect",      "prepareTextures",
                                          "analyzeModel",    "extractModel", "portable"};
    constexpr std::array operations = {analyze_textures, inspect,       prepare_textures,
                                       analyze_model,    extract_model, make_portable};

    Json result = operations.at(_request.at("operation").choice(names))(*this);
    result.set("directory", from_path(to_path(file("")).parent_path()));
    return result;
}

void Work::expect(std::initializer_list<std::string_view> members) const {
    std::vector<std::string_view> known(members);
    known.insert(known.end(), {"operation", "baseDirectory"});
    _request.warn_of_unknown(_context, known, "AUT010");
}

std::filesystem::path Work::path_of(const Json& written) const {
    if (written.string().empty() || written.string().find('\0') != std::string::npos) {
        written.refuse("a path is empty, or has a zero byte");
    }
    return resolve(to_path(_request.at("baseDirectory").string()), written.string());
}

Json Work::resource() const {
    Json material = _request.at("resource");
    material.check_format(1);
    resolve_paths(material, to_path(_request.at("baseDirectory").string()));
    return material;
}

void Work::finish_step() const {
    ++_signals.done;
    proceed();
}

std::optional<Problem> Work::attempt(const std::function<void()>& step) const {
    std::vector<Problem> problems;
    if (_captures.collect(problems, step)) {
        return std::nullopt;
    }
    proceed();
    std::stable_partition(problems.begin(), problems.end(),
                          [](const Problem& problem) { return problem.severity == SCONCE_ERROR; });
    if (problems.at(0).code == "AUT007") {
        fail(problems[0]);
    }
    return problems[0];
}

void Work::stage(const std::filesystem::path& destination, const Publication& publication) {
    _folder.emplace(destination, publication);
}

std::string Work::file(const std::string& name) {
    const JobFolder& folder = _folder ? *_folder : _folder.emplace();
    return from_path(folder.path() / to_path(name));
}

} // namespace sconce::authoring
