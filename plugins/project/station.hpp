#pragma once

#include "kitchen.hpp"
#include "meta_file.hpp"

#include <sconce/cpp/plugin.hpp>
#include <sconce/cpp/references.hpp>

#include <set>

namespace sconce::project {

/// One source in memory, and its cookery, which notes each of an importer's questions in a product.
class Station : public Provider {
public:
    /// What stands in for the source's file or its .meta.
    struct Draft {
        std::optional<std::string> bytes;
        std::optional<std::string> meta;
    };

    /// `depth` counts the cooks that are waiting for this one.
    Station(const Kitchen& kitchen, const Source& source, Product& product, int depth,
            Draft draft = {});

    /// Points into this object and into `form`.
    [[nodiscard]] sconce_source view(const Form& form);
    /// Of what has been read, which may be newer than the inventory.
    [[nodiscard]] Digest key(const Form& form) const;
    void depend_on_source(const Source& source);

private:
    /// Most searches find nothing, and an exception for each would be slow.
    static sconce_status find(void* self, const char* text, sconce_writer path,
                              sconce_writer lasting);
    void artifact(const sconce_asset_request* given, sconce_writer out);
    void refer(const sconce_asset_request* given);
    void sub_asset(const char* kind, const char* name, const char* key);
    void join(const char* kind, const char* name, sconce_writer out);
    void remember(const char* json);
    void offer(const char* kind, const char* reference);

    void depend(Dependency::Type type, const std::string& name);
    void depend_on_file(const std::string& path);
    const Source* look_up(const Reference& reference);
    void answer_find(const char* text, sconce_writer path, sconce_writer lasting, bool& found);
    Use use_of(const sconce_asset_request* given) const;

    const Kitchen& _kitchen;
    const Source& _source;
    Product& _product;
    int _depth;
    std::string _path;
    std::string _bytes;
    MetaFile _meta;
    std::set<std::pair<Dependency::Type, std::string>> _asked;
    std::set<std::tuple<std::string, Form, std::string>> _referred;
    sconce_cookery _table;
};

} // namespace sconce::project
