#include "relinking.hpp"

#include "platform.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/stamps.hpp>

#include <algorithm>

namespace sconce::project {
namespace {

/// Mends one file.
class Relinker {
public:
    Relinker(const Folder& folder, const Moves& moves, const std::string& holder,
             const sconce_document_kind& kind)
        : _folder(folder), _moves(moves), _holder(holder), _kind(kind) {}

    /// Nothing where it stays as it is. A file that cannot be read is the import's to report.
    std::optional<std::string> run() {
        std::string text;
        try {
            text = read_file(_folder.absolute(_holder), Json::max_bytes, "AST010");
            visit(Json::parse(text, {}, "AST107"), "");
        } catch (const Error&) {
            return std::nullopt;
        }

        if (_changes.empty()) {
            return std::nullopt;
        }

        std::string mended;
        size_t copied = 0;
        for (const auto& [extent, path] : _changes) {
            mended.append(text, copied, extent.first - copied).append(path);
            copied = extent.second;
        }
        mended.append(text, copied);
        return mended;
    }

    std::set<std::string> targets; ///< Of the paths that `run` has met.

private:
    void visit(const Json& value, const std::string& pointer) {
        const bool has_id = value.is(Json::Type::object) && value.find("id") != nullptr;
        const Json* path = has_id ? value.find("path") : &value;
        if (path != nullptr && path->is(Json::Type::string) &&
            _kind.is_reference(_kind.self, pointer.c_str()) != 0) {
            mend(*path);
        } else if (value.is(Json::Type::object)) {
            for (const Json& member : value.members()) {
                visit(member, pointer + pointer_step(member.key()));
            }
        } else if (value.is(Json::Type::array)) {
            for (size_t index = 0; const Json& item : value.items()) {
                visit(item, pointer + '/' + std::to_string(index++));
            }
        }
    }

    void mend(const Json& value) {
        Reference reference = Reference::parse(value.string());
        const std::string target = join_inner(_holder, reference.path);
        const std::string holder = _moves.after(_holder);
        targets.insert(target);
        if (reference.is_builtin() || reference.path.empty() || reference.path.starts_with('/') ||
            join_inner(holder, reference.path) == _moves.after(target) ||
            !stamp_of(_folder.absolute(target)).exists) {
            return;
        }
        reference.path = path_from(holder, _moves.after(target));
        _changes[value.extent()] = Json(reference.text()).dump();
    }

    const Folder& _folder;
    const Moves& _moves;
    const std::string& _holder;
    const sconce_document_kind& _kind;
    std::map<std::pair<size_t, size_t>, std::string> _changes; ///< By where they lie in the text.
};

/// A sheet's JSON is passed over once another file has the name that it gives for its image.
uint32_t is_image_of_sheet(void* /*self*/, const char* text) {
    const std::string_view pointer = text;
    const bool of_a_page = pointer.starts_with("/textures/") && pointer.ends_with("/image");
    return pointer == "/meta/image" || of_a_page ? 1 : 0;
}

std::vector<std::string> list_files(const Folder& folder) {
    std::vector<std::string> files;
    std::set<std::pair<uint64_t, uint64_t>> walked;
    for (std::vector<std::string> folders{"assets"}; !folders.empty();) {
        const std::string inner = std::move(folders.back());
        folders.pop_back();
        const FileStamp stamp = stamp_of(folder.absolute(inner));
        if (!walked.emplace(stamp.device, stamp.inode).second) {
            continue;
        }
        for (const FolderEntry& entry : list_folder(folder.absolute(inner))) {
            if (!is_ignored(entry.name)) {
                (entry.is_folder ? folders : files).push_back(inner + '/' + entry.name);
            }
        }
    }
    return files;
}

} // namespace

bool Move::takes(std::string_view path) const {
    if (!path.starts_with(from)) {
        return false;
    }
    const std::string_view rest = path.substr(from.size());
    return rest.empty() || rest == meta_suffix || rest.starts_with('/');
}

std::string Move::after(const std::string& path) const {
    return takes(path) ? to + path.substr(from.size()) : path;
}

void Moves::add(Move move) {
    _by_origin.emplace(move.from, _all.size());
    _all.push_back(std::move(move));
}

const Move* Moves::find(std::string_view path) const {
    auto found = _by_origin.find(without_meta_suffix(path));
    for (size_t end = path.size();
         found == _by_origin.end() && end != 0 && end != std::string_view::npos;
         end = path.rfind('/', end - 1)) {
        found = _by_origin.find(path.substr(0, end));
    }
    return found != _by_origin.end() ? &_all[found->second] : nullptr;
}

std::string Moves::after(const std::string& path) const {
    const Move* move = find(path);
    return move != nullptr ? move->after(path) : path;
}

Relinking::Relinking(Context context, const Folder& folder) : _folder(folder) {
    context.each<sconce_document_kind>([&](const sconce_document_kind& kind) {
        if (kind.extension != nullptr && kind.is_reference != nullptr) {
            _kinds.push_back(kind);
        }
    });
}

const sconce_document_kind* Relinking::kind_of(const std::string& file) const {
    const auto kind = std::ranges::find_if(_kinds, [&](const sconce_document_kind& each) {
        return has_extension(file, each.extension);
    });
    return kind != _kinds.end() ? &*kind : nullptr;
}

std::set<std::string> Relinking::files_named_in(const std::string& file) const {
    const sconce_document_kind* kind = kind_of(file);
    if (kind == nullptr) {
        return {};
    }
    const Moves none;
    Relinker reader(_folder, none, file, *kind);
    reader.run();
    return std::move(reader.targets);
}

std::map<std::string, std::string> Relinking::texts_after(const Moves& moves) const {
    std::map<std::string, std::string> texts;
    const auto relink = [&](const std::string& holder, const sconce_document_kind& kind) {
        if (std::optional<std::string> text = Relinker(_folder, moves, holder, kind).run()) {
            texts[holder] = std::move(*text);
        }
    };

    relink(std::string(manifest_name), {.is_reference = [](void*, const char* pointer) {
               return std::string_view(pointer) == "/scene" ? 1U : 0U;
           }});
    for (const std::string& file : list_files(_folder)) {
        if (const sconce_document_kind* kind = kind_of(file)) {
            relink(file, *kind);
        } else if (has_extension(file, ".json") && moves.takes(file)) {
            relink(file, {.is_reference = is_image_of_sheet});
        }
    }
    return texts;
}

} // namespace sconce::project
