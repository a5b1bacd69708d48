/// The material that the wizard is making. Nothing here waits, and no file of the project changes
/// before `publish`.
#pragma once

#include "preview/regenerated.hpp"
#include "session/session.hpp"
#include "ui/pictures.hpp"
#include "wizard/authoring_job.hpp"
#include "wizard/small_material.hpp"

namespace sconce::studio::wizard {

/// One use of one image.
struct MapRow {
    std::string path;
    std::string name;
    std::string group;  ///< The set that it belongs to, spelt as the first of its files has it.
    std::string detail; ///< Its size, or why it cannot be read.
    bool readable = true;
    std::string role;
    std::string channel = "r";
    bool invert = false;
    bool flip_green = false;
    bool edited = false;
};

struct ModelMaterial {
    std::string name;
    size_t parts = 0;
};

/// What a material's name cannot have, since it becomes a file's.
inline constexpr std::string_view barred_letters = R"(/\:*?"<>|#)";

bool is_gltf(std::string_view path);

class Draft {
public:
    explicit Draft(Session& session) : _session(session) {}

    /// A model or a folder starts afresh, and images join those that are there.
    void take(const std::vector<std::string>& paths);
    void clear();
    /// Call it after changing `rows`, `group` or `material`. What was under way is dropped.
    void prepare();
    /// Takes what has ended. Returns whether `preview` has changed.
    bool poll();
    void publish(const std::string& path);

    [[nodiscard]] bool empty() const { return _sources.empty(); }
    [[nodiscard]] const std::vector<std::string>& sources() const { return _sources; }
    [[nodiscard]] bool is_model() const { return _sources.size() == 1 && is_gltf(_sources[0]); }
    [[nodiscard]] bool analysed() const { return _analysis && _analysed && _analysis->result(); }
    [[nodiscard]] bool in_set(const MapRow& row) const;
    /// What is under way, or null.
    [[nodiscard]] const char* activity() const;
    [[nodiscard]] bool publishing() const { return _publication.pending(); }
    /// Whether there is a material of the rows as they are.
    [[nodiscard]] bool ready() const { return _making && _making->result(); }
    /// Null unless it is of the rows as they are.
    [[nodiscard]] const SmallMaterial* preview() const;
    /// Null until it has been made.
    [[nodiscard]] const Pixels* thumbnail(const std::string& path) const;

    std::vector<MapRow> rows;
    std::vector<std::string> groups;
    std::string group;
    std::vector<ModelMaterial> materials;
    size_t material = 0;

    std::string name;
    std::vector<std::string> notes;
    std::optional<Problem> error;
    std::string published; ///< The path of the last material, until the next change.

private:
    using Thumbnails = std::map<std::string, Texels>;

    void read_textures(const Json& analysis);
    void read_model(const Json& analysis);
    void follow_thumbnails();

    Session& _session;
    std::vector<std::string> _sources;
    /// The workers that read a job's files share it.
    std::shared_ptr<AuthoringJob> _analysis;
    std::shared_ptr<AuthoringJob> _making;
    bool _analysed = false;
    uint64_t _analyses = 0;
    uint64_t _revision = 0;
    uint64_t _previewed = 0; ///< The revision of `_preview`.
    Regenerated<Thumbnails> _decoded;
    std::map<std::string, Pixels> _thumbnails;
    Regenerated<SmallMaterial> _preview;
    Ticket _publication;
};

} // namespace sconce::studio::wizard
