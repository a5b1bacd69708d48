/// The panels and tabs of a session. Each feature adds its own: see features.cpp.
#pragma once

#include "session/asset_index.hpp"

#include <sconce/cpp/error.hpp>

#include <functional>
#include <memory>

namespace sconce::studio {

class Session;

/// What a menu or a shortcut asks of the focused panel, or else of the tab in front.
enum class Action : uint8_t { play, remove, rename, duplicate, search, create, cut, copy, paste };

enum class Dock : uint8_t { right, bottom };

/// What a panel's functions throw is listed in Problems, and the frame goes on.
class Panel {
public:
    virtual ~Panel() = default;

    /// Fills the present ImGui window, which is the panel's alone and has no padding.
    virtual void draw() = 0;
    /// Runs in each frame before any `draw`, also while the panel is hidden.
    virtual void update() {}

    [[nodiscard]] virtual bool can(Action /*action*/) const { return false; }
    /// Runs ahead of this frame's `draw`.
    virtual void perform(Action /*action*/) {}
    /// Files have been dropped on the panel from another program. Returns whether it took them.
    virtual bool take_drop(const std::vector<std::string>& /*paths*/) { return false; }
};

/// A tab in the centre.
class Editor : public Panel {
public:
    /// The user has asked for its tab, which may have been in front already.
    virtual void come_forward() {}
    /// Shows a place in its file. A `node` that starts with # names a part of the asset.
    virtual void reveal(const Origin& /*place*/) {}
    /// The documents that mark the tab while they are dirty, that Save writes, and that closing it
    /// asks about. None stands for the tab's file and its .meta.
    [[nodiscard]] virtual std::vector<std::string> documents() const { return {}; }
};

struct EditorKind {
    std::string name; ///< "Image". A file that several kinds accept has "Open as Image".
    std::function<bool(const Asset& asset)> accepts;
    std::function<std::unique_ptr<Editor>(const Asset& asset)> make;
    /// Whether it shows lines, and so is chosen for a problem that has a line and no node.
    bool textual = false;
};

/// An entry of the Create palette.
struct Creator {
    std::string name; ///< "Point light"
    std::string description;
    const char* icon = "";
    /// `folder` is the one that the Assets panel shows.
    std::function<void(const std::string& folder)> create;
    std::function<bool()> enabled; ///< May be empty.
};

/// An entry of an asset's context menu.
struct AssetAction {
    std::string name; ///< "Extract material"
    const char* icon = "";
    std::function<bool(const Asset& asset)> applies;
    std::function<void(const Asset& asset)> run;
};

class Workspace {
public:
    struct SidePanel {
        std::string name;
        const char* icon = "";
        Dock dock = Dock::right;
        std::unique_ptr<Panel> panel;
    };

    struct Tab {
        std::string path; ///< Of its asset; or for a tool, its title.
        std::string kind; ///< The `EditorKind`'s name; empty for a tool.
        std::string title;
        const char* icon = "";
        std::unique_ptr<Editor> editor;
        uint32_t serial = 0;
        bool closed = false;
    };

    explicit Workspace(Session& session) : _session(session) {}

    void add_panel(SidePanel panel);
    /// Of the kinds that accept an asset, the first opens it.
    void add_editor_kind(EditorKind kind) { editor_kinds.push_back(std::move(kind)); }
    void add_creator(Creator creator) { creators.push_back(std::move(creator)); }
    void add_asset_action(AssetAction action) { asset_actions.push_back(std::move(action)); }
    /// Is offered the files that were dropped where no panel took them. Returns whether it did.
    void add_drop_taker(std::function<bool(const std::vector<std::string>& paths)> taker) {
        drop_takers.push_back(std::move(taker));
    }

    /// Brings an asset's tab to the front, and reveals `place` in it. A part that no kind accepts
    /// opens in its file's tab. Returns null where nothing opens it, and the asset is then
    /// selected; and for a file so new that it is not imported yet, which opens once it is.
    Editor* open(const std::string& path, const Origin& place = {}, const std::string& kind = {});
    /// The same for a tab that has no asset, such as a wizard's.
    Editor& open_tool(const std::string& title, const char* icon,
                      const std::function<std::unique_ptr<Editor>()>& make);
    /// Asks nothing. The editor is destroyed after this frame, and its documents stay open.
    void close(const Editor& editor);
    /// Brings a side panel to the front of its dock.
    void show_panel(std::string_view name);

    /// The tab in front, or null.
    [[nodiscard]] Tab* front_tab() const;
    [[nodiscard]] Editor* front_editor() const;
    void bring_to_front(const Tab& tab);
    /// The side panel in front of its dock, or null where the dock has none.
    [[nodiscard]] SidePanel* front_panel(Dock dock) const;
    /// The paths of `Editor::documents`, with its default filled in.
    [[nodiscard]] static std::vector<std::string> documents_of(const Tab& tab);
    /// Destroys the tabs that have been closed. Call it between frames.
    void tidy();
    /// Destroys every tab and panel, while the session is still whole.
    void clear();

    std::vector<std::unique_ptr<SidePanel>> panels;
    std::vector<std::unique_ptr<Tab>> tabs; ///< From the left.
    std::vector<EditorKind> editor_kinds;
    std::vector<Creator> creators;
    std::vector<AssetAction> asset_actions;
    std::vector<std::function<bool(const std::vector<std::string>&)>> drop_takers;
    std::string current_folder; ///< Where new assets go.

private:
    [[nodiscard]] const EditorKind* choose(const Asset& asset, const Origin& place,
                                           const std::string& kind) const;
    [[nodiscard]] Tab* find_tab(std::string_view path, std::string_view kind) const;
    Tab& add_tab(Tab tab);

    Session& _session;
    std::vector<uint32_t> _recent_tabs;     ///< Serials, with the one in front last.
    std::vector<SidePanel*> _recent_panels; ///< The same.
    uint32_t _serial = 0;
};

} // namespace sconce::studio
