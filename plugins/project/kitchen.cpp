#include "kitchen.hpp"

#include "station.hpp"
#include "unsaved_work.hpp"

#include <sconce/cpp/builtins.hpp>
#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/cpp/records.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/signatures.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/project_hooks.h>

#include <fmt/core.h>

namespace sconce::project {
namespace {

using Type = Dependency::Type;

constexpr size_t max_borrowed_bytes = size_t{8} << 20;

Digest digest_of_stamp(const FileStamp& stamp) {
    return RecordWriter()(stamp.inode, stamp.size, stamp.modified, stamp.changed).digest();
}

/// Whether a file that no importer takes is likely to have been meant for one.
bool looks_like_an_asset(std::string_view bytes) {
    const std::string_view what = guess_file(bytes).what;
    return !bytes.empty() && !what.empty() && !bytes.starts_with("PK") && !bytes.starts_with("BM");
}

/// Hands a group's members to its importer, one at a time.
class Gathering : public Provider {
public:
    Gathering(const Kitchen& kitchen, const Source& group, Product& product)
        : Provider(kitchen.context()), _kitchen(kitchen), _group(group), _product(product) {}

    void member(uint32_t index, sconce_source* out) {
        if (index >= _group.members.size()) {
            misuse(fmt::format("the group has no member {}", index));
        }
        const Source& source = _kitchen.inventory().sources.at(_group.members[index].path);
        _station.emplace(_kitchen, source, _product, 1).depend_on_source(source);
        write_sized(out, _station->view({.role = _group.members[index].role}));
    }

private:
    const Kitchen& _kitchen;
    const Source& _group;
    Product& _product;
    std::optional<Station> _station;
};

} // namespace

Kitchen::Kitchen(Context context, Captures& captures, const Folder& folder,
                 const Inventory& inventory)
    : _context(context), _captures(captures), _folder(folder), _inventory(inventory),
      _imports(context.require<sconce_imports>()) {
    RecordWriter all;
    context.each<sconce_importer>([&](const sconce_importer& importer) {
        std::string fingerprint;
        if (importer.fingerprint != nullptr) {
            check(importer.fingerprint(importer.self, append_to(fingerprint)));
        }
        if (importer.kind != nullptr) {
            Kind& kind = _kinds[importer.kind];
            kind.digest = RecordWriter()(kind.digest, importer.version, fingerprint).digest();
            kind.guesses = kind.guesses || importer.guess != nullptr;
            all(importer.kind, importer.version);
        }
    });
    _all_importers = all.digest();

    for (const sconce_builtin& each : all_builtins(context)) {
        _builtins[with_kind(each.kind, std::string(builtin_prefix) + each.name)] = {
            static_cast<const char*>(each.bytes), each.byte_count};
    }
}

bool Kitchen::guesses(const Source& source) const {
    const auto kind = _kinds.find(source.kind);
    return kind != _kinds.end() && kind->second.guesses;
}

const std::string_view* Kitchen::builtin(std::string_view kind, std::string_view reference) const {
    const auto found = _builtins.find(with_kind(kind, reference));
    return found != _builtins.end() ? &found->second : nullptr;
}

sconce_importer Kitchen::choose(const std::string& kind, const sconce_source& view) const {
    sconce_importer importer{};
    check(_imports.choose(_imports.self, kind.c_str(), &view, &importer));
    return importer;
}

void Kitchen::identify(Source& source) const {
    const std::string path = _folder.absolute(source.path);
    source.seen.digest = digest_of_stamp(source.seen.stamp);

    // A huge file is judged by its name: an image is to be refused, and a video to be left alone.
    const bool huge = source.seen.stamp.size > SCONCE_MAX_IMAGE_BYTES;
    const std::string bytes = huge ? "" : read_file(path, SCONCE_MAX_IMAGE_BYTES, "AST010");
    source.seen.digest = huge ? source.seen.digest : digest_of(bytes);

    // So is an empty one. Importers go by the name for bytes of no format, such as one zero.
    const sconce_source view{.path = path.c_str(),
                             .bytes = bytes.c_str(),
                             .byte_count = std::max<size_t>(bytes.size(), 1),
                             .on_disk = 1};
    std::vector<Problem> refusal;
    const bool taken = _captures.collect(refusal, [&] {
        const sconce_importer importer = choose("", view);
        source.kind = importer.kind;
        source.only_if_asked = importer.accepts(importer.self, &view) == SCONCE_ACCEPT_IF_ASKED;
    });
    if (huge && (taken || source.meta.exists)) {
        read_file(path, SCONCE_MAX_IMAGE_BYTES, "AST010");
    }
    if (taken || refusal.empty()) {
        return;
    }

    // One with a .meta has been an asset, and keeps its kind and its last good artifact.
    if (source.meta.exists || (!bytes.empty() && !guess_file(bytes).fix.empty())) {
        fail(refusal.front());
    }
    source.kind.clear();
    if (looks_like_an_asset(bytes)) {
        _context.warn(refusal.front());
    }
}

Digest Kitchen::key_of(const Source& source, const Form& form, const Digest& content,
                       const Digest& settings) const {
    const auto kind = _kinds.find(source.kind);
    return RecordWriter()(source.path, source.id, source.kind, content, settings, form.role,
                          form.options, kind != _kinds.end() ? kind->second.digest : Digest{})
        .digest();
}

Digest Kitchen::digest_of_file(const std::string& path) const {
    const bool is_meta = path.ends_with(meta_suffix);
    if (const Source* source = _inventory.find(without_meta_suffix(path))) {
        return is_meta ? source->meta.seen.digest : source->seen.digest;
    }

    const FileStamp stamp = is_surveyed(path) ? FileStamp{} : stamp_of(_folder.absolute(path));
    try {
        return stamp.exists
                   ? digest_of(read_file(_folder.absolute(path), SCONCE_MAX_IMAGE_BYTES, "AST010"))
                   : Digest{};
    } catch (const Error&) {
        return digest_of_stamp(stamp);
    }
}

Digest Kitchen::answer(Type type, const std::string& name) const {
    if (type == Type::file) {
        return digest_of_file(name);
    }
    if (type == Type::builtin) {
        const auto found = _builtins.find(name);
        return found != _builtins.end() ? digest_of(found->second) : Digest{};
    }

    const auto [source, part] =
        type == Type::id ? _inventory.with_id(name) : Target{_inventory.find(name)};
    if (source != nullptr) {
        return RecordWriter()(source->path, source->id, part).digest();
    }
    const bool elsewhere =
        type == Type::path && !is_surveyed(name) && stamp_of(_folder.absolute(name)).exists;
    return elsewhere ? digest_of(name) : Digest{};
}

bool Kitchen::is_fresh(const Source& source, const Product& product) const {
    const auto stands = [&](const Dependency& dependency) {
        return answer(dependency.type, dependency.name) == dependency.answer;
    };
    return product.key ==
               key_of(source, product.form, source.seen.digest, source.meta.seen.digest) &&
           std::all_of(product.dependencies.begin(), product.dependencies.end(), stands);
}

bool Kitchen::cook(const Source& source, Product& product, sconce_writer out) const {
    Product next{.form = product.form,
                 .key = key_of(source, product.form, source.seen.digest, source.meta.seen.digest)};

    // A model's bundles fail with it, so that its last good artifacts are all of one version.
    const Product* whole = is_model(source.path) ? source.find({}) : nullptr;
    if (whole != nullptr && product.form != Form{} && has_error(whole->problems) &&
        is_fresh(source, *whole)) {
        product.key = next.key;
        product.dependencies = whole->dependencies;
        product.problems = whole->problems;
        return false;
    }

    const bool cooked = _captures.collect(next.problems, [&] {
        source.is_group() ? cook_group(source, next, out) : cook_file(source, next, out, 0);
    });
    if (!cooked && !has_error(next.problems)) {
        next.problems.push_back(
            {.code = "AST030", .message = "its importer has failed, and has not said why"});
    }
    for (Problem& problem : next.problems) {
        if (problem.origin.file.empty()) {
            problem.origin = {.file = _folder.absolute(source.path)};
        }
    }

    product.key = next.key;
    product.dependencies = std::move(next.dependencies);
    product.problems = std::move(next.problems);
    if (cooked) {
        product.contents = std::move(next.contents);
    }
    return cooked;
}

void Kitchen::cook_file(const Source& source, Product& product, sconce_writer out,
                        int depth) const {
    Station station(*this, source, product, depth);
    product.key = station.key(product.form);
    const sconce_source view = station.view(product.form);
    const sconce_importer importer = choose(source.kind, view);
    check(importer.cook(importer.self, &view, out));
}

void Kitchen::cook_group(const Source& group, Product& product, sconce_writer out) const {
    Gathering gathering(*this, group, product);
    sconce_source first;
    gathering.member(0, &first);
    const sconce_importer importer =
        choose(_inventory.sources.at(group.members[0].path).kind, first);
    if (importer.gather == nullptr) {
        misuse("an importer that joins a group needs 'gather'");
    }

    const sconce_group table{.size = sizeof(sconce_group),
                             .count = static_cast<uint32_t>(group.members.size()),
                             .kind = group.kind.c_str(),
                             .name = group.group_name.c_str(),
                             .self = &gathering,
                             .member = method<&Gathering::member>};
    check(importer.gather(importer.self, &table, out));
}

void Kitchen::cook_draft(const std::string& path, std::string text, Product& notes) const {
    const bool is_meta = path.ends_with(meta_suffix);
    const Source unsaved{.path = std::string(without_meta_suffix(path))};
    const Source* known = _inventory.find(unsaved.path);
    Station::Draft draft;
    (is_meta ? draft.meta : draft.bytes) = std::move(text);

    Station station(*this, known != nullptr ? *known : unsaved, notes, 0, std::move(draft));
    const Form form;
    const sconce_source view = station.view(form);
    const sconce_importer importer = choose("", view);
    std::string unused;
    check((importer.guess != nullptr ? importer.guess : importer.cook)(importer.self, &view,
                                                                       append_to(unused)));
}

std::vector<Use> Kitchen::uses_of_drafts() const {
    Product notes;
    _context.each<sconce_drafts>([&](const sconce_drafts& drafts) {
        std::vector<std::string> paths;
        check(required(drafts.list, "list")(drafts.self, add_each_to(paths)));
        for (const std::string& path : paths) {
            // A draft's faults are for its editor to report.
            _captures.collect(notes.problems, [&] {
                std::string text;
                check(required(drafts.text, "text")(drafts.self, path.c_str(), append_to(text)));
                if (const std::string inner = _folder.inner(path); is_surveyed(inner)) {
                    cook_draft(inner, std::move(text), notes);
                }
            });
        }
    });
    return std::move(notes.contents.uses);
}

std::shared_ptr<const Kitchen::Borrowed> Kitchen::borrow(const Source& source, const Form& form,
                                                         int depth) const {
    const Digest key = key_of(source, form, source.seen.digest, source.meta.seen.digest);
    {
        const std::lock_guard lock(_mutex);
        if (const auto known = _borrowed.find(key); known != _borrowed.end()) {
            return known->second;
        }
    }

    Product product{.form = form};
    std::string bytes;
    const bool cooked = _captures.collect(
        product.problems, [&] { cook_file(source, product, append_to(bytes), depth); });
    const size_t size = bytes.size();
    auto borrowed = std::make_shared<const Borrowed>(Borrowed{
        cooked ? std::optional(std::move(bytes)) : std::nullopt, std::move(product.dependencies)});

    const std::lock_guard lock(_mutex);
    if (_borrowed_bytes + size > max_borrowed_bytes) {
        _borrowed.clear();
        _borrowed_bytes = 0;
    }
    if (cooked && size <= max_borrowed_bytes) {
        _borrowed.emplace(key, borrowed);
        _borrowed_bytes += size;
    }
    return borrowed;
}

Kitchen::Guess Kitchen::guess(const Source& source, const std::optional<Form>& used_as) const {
    Product notes;
    Guess guess;
    const bool guessed = _captures.collect(guess.faults, [&] {
        Station station(*this, source, notes, 0);
        const Form form = used_as ? Form{used_as->role, "used " + used_as->options} : Form{};
        const sconce_source view = station.view(form);
        const sconce_importer importer = choose(source.kind, view);
        if (importer.guess != nullptr) {
            std::string text;
            check(importer.guess(importer.self, &view, append_to(text)));
            Json parsed = Json::parse(text, {}, "PLG010");
            static_cast<void>(parsed.members());
            guess.settings = std::move(parsed);
        }
    });
    if (guessed) {
        guess.faults.clear();
    }
    guess.uses = std::move(notes.contents.uses);
    return guess;
}

} // namespace sconce::project
