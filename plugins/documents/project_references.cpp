#include "project_references.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/projects.h>

namespace sconce::documents {
namespace {

class IdWriter {
public:
    IdWriter(const sconce_projects& projects, const Document& document)
        : _projects(projects), _kind(document.kind()),
          _folder(to_path(document.identity()).parent_path()) {}

    void visit(Json& value, const std::string& pointer) const {
        if (value.is(Json::Type::array)) {
            for (size_t index = 0; index < value.items().size(); ++index) {
                visit(value.items()[index], pointer + '/' + std::to_string(index));
            }
        } else if (value.is(Json::Type::object)) {
            // Finding each member by its name would take quadratic time.
            for (const Json& member : value.members()) {
                visit(const_cast<Json&>(member), pointer + pointer_step(member.key()));
            }
        } else if (value.is(Json::Type::string) &&
                   _kind.is_reference(_kind.self, pointer.c_str()) != 0) {
            if (const std::optional<Json> both = with_id(Reference::parse(value.string()))) {
                // Assignment would drop the name that the value has in its object.
                value = Json::object().set(value.key(), *both);
            }
        }
    }

private:
    [[nodiscard]] std::optional<Json> with_id(Reference reference) const {
        if (reference.has_id) {
            std::string path;
            if (_projects.path_of(_projects.self, reference.id.c_str(), append_to(path)) !=
                SCONCE_OK) {
                return std::nullopt;
            }
            const Reference found = Reference::parse(path);
            reference = {
                .path = from_path(to_path(identity_of(found.path)).lexically_proximate(_folder)),
                .part = found.has_part ? found.part : reference.part,
                .has_part = found.has_part || reference.has_part};
        }
        if (reference.path.empty() || reference.is_builtin()) {
            return std::nullopt;
        }

        std::replace(reference.path.begin(), reference.path.end(), '\\', '/');
        Reference joined = reference;
        joined.path = from_path(_folder / to_path(reference.path));

        std::string id;
        if (_projects.id_of(_projects.self, joined.text().c_str(), append_to(id)) != SCONCE_OK) {
            return std::nullopt;
        }
        return Json::object({{"id", id}, {"path", reference.text()}});
    }

    const sconce_projects& _projects;
    const sconce_document_kind& _kind;
    std::filesystem::path _folder;
};

} // namespace

bool has_open_project(Context context) {
    const auto* projects = context.find<sconce_projects>();
    std::string root;
    return projects != nullptr && projects->root(projects->self, append_to(root)) == SCONCE_OK;
}

void add_ids(Context context, const Document& document, const Pointer& pointer, Json& value) {
    if (document.kind().is_reference != nullptr && has_open_project(context)) {
        IdWriter(context.require<sconce_projects>(), document).visit(value, pointer_text(pointer));
    }
}

} // namespace sconce::documents
