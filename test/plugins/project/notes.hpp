/// A project with an importer whose files say what it is to do.
#pragma once

#include "game.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/cookery.hpp>
#include <sconce/cpp/references.hpp>

#include <atomic>
#include <sstream>
#include <thread>

namespace sconce::test {

/// A `.note` is words, of which some are orders. Its artifact is its text, and what those give.
struct NoteImporter {
    static uint32_t accepts(void*, const sconce_source* source) {
        return has_extension(source->path, ".note") ? 1 : 0;
    }

    static sconce_status cook(void* self, const sconce_source* source, sconce_writer out) {
        auto& importer = *static_cast<NoteImporter*>(self);
        ++importer.cooks;
        return importer.context.guard([&] {
            write(out, contents_as_text(*source));
            std::istringstream words{std::string(contents_as_text(*source))};
            for (std::string order, word; words >> order >> word;) {
                write(out, importer.obey(*source, order, word));
            }
        });
    }

    [[nodiscard]] std::string obey(const sconce_source& source, const std::string& order,
                                   const std::string& word) const {
        const Cookery cookery(source);
        if (order == "fail") {
            fail({.code = "AST012", .message = word});
        } else if (order == "warn") {
            context.warn({.code = "AST014", .message = word});
        } else if (order == "refer") {
            cookery.refer({.kind = "note", .reference = word});
        } else if (order == "part") {
            cookery.sub_asset("part", word.substr(0, word.find('@')), word.substr(word.find('@')));
        } else if (order == "join") {
            return " -> " + cookery.join("pile", word).value_or("");
        } else if (order == "borrow") {
            return " -> " + cookery.artifact({.kind = "note", .reference = word}).value_or("?");
        } else if (const auto found = order == "read" ? cookery.find(word) : std::nullopt) {
            cookery.depend_on(found->path);
            return " -> " + contents_of(found->path);
        }
        return {};
    }

    static sconce_status gather(void* self, const sconce_group* group, sconce_writer out) {
        return static_cast<NoteImporter*>(self)->context.guard([&] {
            std::string letters;
            for (uint32_t index = 0; index < group->count; ++index) {
                sconce_source member;
                check(group->member(group->self, index, &member));
                letters += contents_as_text(member).back();
            }
            std::sort(letters.begin(), letters.end());
            write(out, letters);
        });
    }

    Context context{nullptr};
    std::atomic<int> cooks = 0;
    sconce_importer table{
        .self = this, .kind = "note", .accepts = accepts, .cook = cook, .gather = gather};
};

struct Notes : Game {
    Notes() {
        importer.context = sconce.context();
        sconce.context().contribute(importer.table);
    }

    std::string import(const sconce_import& request = {}) const {
        return import_anew(sconce, root, request);
    }

    [[nodiscard]] Owned<sconce_asset> acquire(const std::string& reference,
                                              const char* kind = "note") const {
        const sconce_asset_request request{.kind = kind, .reference = reference.c_str()};
        return own(assets, assets.acquire, assets.release, &request);
    }
    [[nodiscard]] std::string text(sconce_asset asset) const {
        sconce_asset_info info;
        check(assets.describe(assets.self, asset, &info));
        return {static_cast<const char*>(info.bytes), info.byte_count};
    }
    [[nodiscard]] std::string read(const std::string& reference) const {
        return text(acquire(reference).get());
    }
    [[nodiscard]] std::string path_of(const std::string& id) const {
        std::string found;
        projects.path_of(projects.self, id.c_str(), append_to(found));
        return found;
    }

    /// Reloads until the asset has that text, or it is plain that it never will.
    [[nodiscard]] bool comes_to(sconce_asset asset, std::string_view wanted) const {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
        while (text(asset) != wanted && std::chrono::steady_clock::now() < deadline) {
            check(assets.reload(assets.self, nullptr));
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return text(asset) == wanted;
    }

    NoteImporter importer;
    TestContext sconce;
    const sconce_assets& assets = sconce.service<sconce_assets>();
    const sconce_projects& projects = sconce.service<sconce_projects>();
};

} // namespace sconce::test
