#include "assets/file_work.hpp"

#include "session/workspace.hpp"
#include "ui/dialogs.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/stamps.hpp>

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <set>

namespace sconce::studio {
namespace {

/// Whether `path` is `holder`, or a file or a part in it.
bool lies_in(std::string_view path, std::string_view holder) {
    return path.starts_with(holder) && (path.size() == holder.size() ||
                                        path[holder.size()] == '/' || path[holder.size()] == '#');
}

/// A folder has no extension, whatever dots its name has.
std::pair<std::string, std::string> split_extension(std::string_view name, bool of_folder) {
    const size_t dot = of_folder ? std::string_view::npos : name.rfind('.');
    const size_t end = dot == 0 || dot == std::string_view::npos ? name.size() : dot;
    return {std::string(name.substr(0, end)), std::string(name.substr(end))};
}

std::string free_stem(const std::string& folder, const std::string& stem,
                      const std::string& extension) {
    std::string offered = stem;
    for (int number = 2; stamp_of(fmt::format("{}/{}{}", folder, offered, extension)).exists;
         ++number) {
        offered = fmt::format("{} {}", stem, number);
    }
    return offered;
}

void add_users(const Asset& asset, const std::string& gone, std::set<std::string>& users) {
    for (const Asset* user : asset.consumers) {
        if (!lies_in(user->path, gone) && !user->read_only) {
            users.insert(user->path);
        }
    }
    for (const Asset* child : asset.children) {
        add_users(*child, gone, users);
    }
}

} // namespace

bool FileWork::can_change(const Asset* asset) {
    return asset != nullptr && !asset->read_only && !asset->is_part && asset->parent != nullptr;
}

void FileWork::announce(const std::string& path, bool open) {
    _session.rescan([this, path, open] {
        if (const Asset* asset = _session.assets().find(path)) {
            if (open && !asset->is_folder()) {
                _session.workspace().open(path);
            }
            _made(*asset);
        }
    });
}

void FileWork::ask_to_create(const std::string& folder, const Blueprint& blueprint) {
    const auto create = [this, blueprint](const std::string& path) {
        Json arguments = blueprint.arguments;
        arguments.set(blueprint.path_argument, path);
        const auto outcome = std::make_shared<Outcome>();
        _session.worker()
            .start(
                "Creating",
                [=](Job& job) { *outcome = job.run_command(blueprint.command, arguments); },
                [this, outcome, path](const Outcome&) {
                    _session.show(*outcome);
                    announce(path, outcome->ok);
                })
            .detach();
    };
    _naming = {.title = blueprint.title,
               .folder = folder,
               .stem = free_stem(folder, blueprint.stem, blueprint.extension),
               .extension = blueprint.extension,
               .then = create,
               .open = true};
}

void FileWork::ask_to_rename(const Asset& asset) {
    const auto [stem, extension] = split_extension(asset.name, asset.is_folder());
    _naming = {.title = "Rename " + asset.name,
               .folder = std::string(folder_of(asset.path)),
               .stem = stem,
               .extension = extension,
               .unchanged = asset.path,
               .then = [this, from = asset.path](const std::string& to) { move(from, to); },
               .open = true};
}

void FileWork::ask_to_remove(const Asset& asset) {
    std::set<std::string> users;
    add_users(asset, asset.path, users);
    _users.assign(users.begin(), users.end());
    _removal = asset.path;
    _removal_open = true;
}

std::vector<std::pair<std::string, std::string>> FileWork::close_tabs_in(const std::string& path) {
    std::vector<std::pair<std::string, std::string>> closed;
    for (const auto& tab : _session.workspace().tabs) {
        if (!tab->closed && lies_in(tab->path, path)) {
            closed.emplace_back(tab->path, tab->kind);
            _session.workspace().close(*tab->editor);
        }
    }
    if (lies_in(_session.selection().asset, path)) {
        _session.select({});
    }
    return closed;
}

void FileWork::move(const std::string& from, const std::string& to) {
    // The command must see the unsaved edits, so it runs here; and after any import, which it
    // would wait for.
    _session.rescan([this, from, to] {
        if (from == to) {
            return;
        }
        const Outcome outcome =
            _session.run_command("asset move", Json::object({{"from", from}, {"to", to}}));
        if (!outcome) {
            return;
        }

        const std::vector<Json>& moved = outcome.result.at("moved").items();
        std::string along;
        for (const Json& each : moved) {
            const std::string was = _session.root() + '/' + each.at("from").string();
            const std::string now = _session.root() + '/' + each.at("to").string();
            for (const auto& [path, kind] : close_tabs_in(was)) {
                _session.workspace().open(now + path.substr(was.size()), {}, kind);
            }
            if (&each != &moved.front()) {
                along.append(along.empty() ? ", with " : ", ").append(name_of(now));
            }
        }
        _session.notify(
            fmt::format("Moved {} to {}{}", _session.relative(from), _session.relative(to), along));
        announce(to, false);
    });
}

void FileWork::copy(const std::vector<std::string>& paths, const std::string& folder) {
    struct Copied {
        Outcome failure;
        std::string last;
    };
    const auto copied = std::make_shared<Copied>();
    const auto work = [=](Job& job) {
        for (uint32_t done = 0; const std::string& from : paths) {
            job.advance(done++, static_cast<uint32_t>(paths.size()));
            // A .meta goes with its file.
            if (job.cancelled() || from.ends_with(".meta")) {
                continue;
            }
            const auto [stem, extension] = split_extension(
                name_of(std::string_view(from).substr(0, from.find_last_not_of('/') + 1)),
                is_folder(from));
            const std::string to =
                fmt::format("{}/{}{}", folder, free_stem(folder, stem, extension), extension);
            if (Outcome outcome =
                    job.run_command("asset copy", Json::object({{"from", from}, {"to", to}}))) {
                copied->last = to;
            } else {
                copied->failure = std::move(outcome);
            }
        }
    };
    _session.worker()
        .start("Copying", work,
               [this, copied](const Outcome&) {
                   _session.show(copied->failure);
                   announce(copied->last, false);
               })
        .detach();
}

void FileWork::start_with(const Asset& scene) {
    _session.rescan([this, path = scene.path] {
        if (_session.run_command("asset start", Json::object({{"scene", path}}))) {
            _session.notify("The game starts with " + _session.relative(path));
            _session.rescan();
        }
    });
}

void FileWork::draw_dialogs() {
    draw_naming();
    draw_removal();
}

void FileWork::draw_naming() {
    if (!begin_dialog("name", _naming.title, _naming.open, 420)) {
        return;
    }

    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-ImGui::CalcTextSize(_naming.extension.c_str()).x - px(7));
    ImGui::InputText("##name", &_naming.stem, ImGuiInputTextFlags_AutoSelectAll);
    name_item("name/field", _naming.stem);
    ImGui::SameLine();
    label(_naming.extension, color::dim);

    const std::string path =
        fmt::format("{}/{}{}", _naming.folder, _naming.stem,
                    _naming.stem.ends_with(_naming.extension) ? "" : _naming.extension);
    const bool taken = !_naming.stem.empty() && path != _naming.unchanged &&
                       _session.assets().find(path) != nullptr;
    paragraph(taken ? "That name is taken." : "In " + _session.relative(_naming.folder),
              taken ? color::error : color::dim);

    const bool valid = !taken && !_naming.stem.empty();
    const float width = dialog_button_width();
    begin_dialog_buttons(2);
    if (button("name/cancel", "Cancel", {.width = width})) {
        _naming.open = false;
    }
    ImGui::SameLine();
    if (button("name/ok", _naming.unchanged.empty() ? "Create" : "Rename",
               {.enabled = valid, .primary = true, .width = width}) ||
        (valid && dialog_confirmed())) {
        _naming.open = false;
        _naming.then(path);
    }
    end_dialog();
}

void FileWork::draw_removal() {
    if (!begin_dialog("delete", fmt::format("Delete {}?", name_of(_removal)), _removal_open, 440)) {
        return;
    }

    paragraph("It is moved to the project's .trash folder, from where you can take it back.");
    if (!_users.empty()) {
        const std::string first = _session.relative(_users[0]);
        const std::string text =
            _users.size() == 1 ? first + " uses it."
                               : fmt::format("{} and {} more use it.", first, _users.size() - 1);
        callout(icon::warning, text, color::warning);
        name_item("delete/users", text);
    }

    const float width = dialog_button_width();
    begin_dialog_buttons(2);
    if (button("delete/cancel", "Cancel", {.width = width})) {
        _removal_open = false;
    }
    ImGui::SameLine();
    if (button("delete/ok", "Delete", {.primary = true, .width = width}) || dialog_confirmed()) {
        _removal_open = false;
        _session.rescan([this, path = _removal] {
            if (const Outcome outcome =
                    _session.run_command("asset remove", Json::object({{"file", path}}))) {
                close_tabs_in(path);
                _session.notify("Moved it to " + outcome.result.at("file").string());
            }
        });
    }
    end_dialog();
}

} // namespace sconce::studio
