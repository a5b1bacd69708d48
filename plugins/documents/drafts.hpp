#pragma once

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/cpp/stamps.hpp>
#include <sconce/importers.h>
#include <sconce/project_hooks.h>

#include <map>

namespace sconce::documents {

/// The asset source that answers for a file while it, or its .meta, has an unsaved text. It watches
/// every other read as well, since that file may get one.
class Drafts : public Provider {
public:
    explicit Drafts(Context context);

    /// `text` stays where it is until the next call for that identity. Null ends the draft.
    void set(const std::string& identity, const std::string* text);

    /// A text that is given while this lasts, and that nothing running hears of.
    class Trial {
    public:
        Trial(Drafts& drafts, const std::string& identity, const std::string& text);
        Trial(const Trial&) = delete;
        Trial& operator=(const Trial&) = delete;
        ~Trial();

    private:
        const std::string*& _slot;
        const std::string* _displaced;
    };

private:
    struct Draft {
        const std::string* text = nullptr;
        uint64_t version = 0; ///< Of its last change.
    };

    struct Watch {
        std::string path;     ///< Absolute.
        std::string identity; ///< Worked out once there has been an edit.
        uint64_t version = 0;
        /// The other files that went into an artifact of this source's, by absolute path.
        std::map<std::string, FileStamp> dependencies;
        bool disk_changed = false;

        void depend_on(std::string_view file);
    };

    void read(const sconce_asset_request* given, sconce_writer out);
    void read_watched(const sconce_asset_request* given, sconce_writer out, sconce_watch* watch);
    void unwatch(sconce_watch watch);
    void poll(uint32_t* stirred);
    void state(sconce_watch handle, uint32_t* state, uint64_t* cause) const;
    void list(sconce_writer paths) const;
    void text(const char* identity, sconce_writer out) const;

    void cook(const sconce_asset_request& request, sconce_writer out, Watch& watch) const;
    [[nodiscard]] Draft draft_of(const std::string& identity) const;

    std::map<std::string, Draft> _drafts;
    uint64_t _version = 0;
    bool _stirred = false;
    Pool<sconce_watch, Watch> _watches{"watch"};
    sconce_asset_source _table;
    sconce_drafts _for_projects{
        .self = this, .list = method<&Drafts::list>, .text = method<&Drafts::text>};
};

} // namespace sconce::documents
