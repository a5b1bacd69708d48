#include "shell/export_dialog.hpp"

#include "session/workspace.hpp"
#include "ui/dialogs.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/stamps.hpp>

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace sconce::studio {
namespace {

struct Target {
    const char* name; ///< As `sconce export --target` has it.
    const char* suffix;
    const char* description;
};

constexpr const char* target_titles[] = {"Desktop", "Web", "Pack"};
constexpr Target targets[] = {
    {"native", "-linux", "A folder with a program that runs on another Linux desktop."},
    {"web", "-web", "A folder for any web server. The game runs in a browser."},
    {"pack", ".pack", "One file with the cooked assets, for a program of your own."}};

/// The worker's context has no documents, so its export cannot ask this itself.
std::vector<std::string> unsaved_work(Context context) {
    std::vector<std::string> paths;
    const sconce_writer add{&paths,
                            [](void* self, const void* bytes, size_t size) -> sconce_status {
                                static_cast<std::vector<std::string>*>(self)->emplace_back(
                                    static_cast<const char*>(bytes), size);
                                return SCONCE_OK;
                            }};
    context.each<sconce_unsaved_work>(
        [&](const sconce_unsaved_work& work) { work.list(work.self, add); });
    return paths;
}

void field_label(std::string_view text) {
    ImGui::AlignTextToFramePadding();
    label(text, color::dim);
    ImGui::SameLine(px(92));
}

bool path_field(const char* name, const char* hint, std::string& text) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushID(name);
    const bool changed = ImGui::InputTextWithHint("", hint, &text);
    ImGui::PopID();
    name_item(name, text);
    tooltip("A path starts from the project's folder.");
    return changed;
}

} // namespace

void ExportDialog::open() {
    if (_output.empty()) {
        offer_output();
    }
    _outcome.reset();
    _open = true;
}

bool ExportDialog::takes_player() const {
    return std::string_view(targets[_target].name) == "web";
}

std::string ExportDialog::absolute(const std::string& path) const {
    return from_path((to_path(_session.root()) / to_path(path)).lexically_normal());
}

void ExportDialog::offer_output() {
    _output = fmt::format("{}{}", name_of(_session.root()), targets[_target].suffix);
}

void ExportDialog::draw_fields() {
    field_label("For");
    bool changed = segments("export/target", target_titles, _target);
    if (changed) {
        offer_output();
    }
    field_label("");
    label(targets[_target].description, color::dim);

    field_label("Write to");
    changed |= path_field("export/output", "", _output);
    if (takes_player()) {
        field_label("Player");
        changed |=
            path_field("export/player", "The folder of one with your plugins, if any", _player);
    }
    if (changed) {
        _outcome.reset();
    }
}

void ExportDialog::draw_outcome(const Outcome& outcome) const {
    if (outcome) {
        const Json& result = outcome.result;
        std::string text =
            fmt::format("Wrote {} ({}).", result.at("output").string(),
                        size_text(static_cast<uint64_t>(result.at("bytes").number())));
        if (const Json* start = result.find("start")) {
            text += fmt::format("\nTo play, {} '{}' there.",
                                takes_player() ? "serve that folder and open" : "run",
                                name_of(start->string()));
        }
        callout(icon::check, text, color::good);
        name_item("export/done", text);
        return;
    }

    std::string text = "Nothing was written.";
    if (const Problem* cause = outcome.cause()) {
        text += fmt::format("\n{}{}{}.\n{}", _session.relative(cause->origin.file),
                            cause->origin.file.empty() ? "" : ": ", cause->message, cause->fix);
    }
    callout(icon::error, text, color::error);
    name_item("export/failure", text);
}

bool ExportDialog::draw_state() {
    if (_ticket.pending()) {
        const Worker::Activity activity = _session.worker().activity();
        spinner(px(7));
        ImGui::SameLine();
        label(activity.total > 0 ? fmt::format("Exporting: {} of {}", activity.done, activity.total)
                                 : "Exporting\u2026");
        return false;
    }

    if (const std::vector<std::string> unsaved = unsaved_work(_session.context());
        !unsaved.empty()) {
        const std::string text = fmt::format(
            "{} unsaved edits. An export takes what is on the disk, so save or undo them first.",
            unsaved.size() == 1 ? _session.relative(unsaved[0]) + " has"
                                : fmt::format("{} files have", unsaved.size()));
        callout(icon::warning, text, color::warning);
        name_item("export/refusal", text);
        if (button("export/save", "Save all", {.icon = icon::save})) {
            _session.documents().save_all();
        }
        return false;
    }

    if (_outcome) {
        draw_outcome(*_outcome);
    } else if (!_output.empty() && stamp_of(absolute(_output)).exists) {
        paragraph("It is there already. An export replaces what the last one wrote.");
    }
    return !_output.empty();
}

void ExportDialog::start() {
    Json arguments = Json::object({{"project", _session.root()},
                                   {"target", targets[_target].name},
                                   {"output", absolute(_output)}});
    if (takes_player() && !_player.empty()) {
        arguments.set("player", absolute(_player));
    }

    const auto outcome = std::make_shared<Outcome>();
    _ticket = _session.worker().start(
        "Exporting", [=](Job& job) { *outcome = job.run_command("export", arguments); },
        [this, outcome](const Outcome& of_job) {
            _outcome = of_job ? *outcome : of_job;
            _session.show(*_outcome);
            if (!_outcome->ok) {
                _session.workspace().show_panel("Problems");
            }
        });
}

void ExportDialog::draw() {
    if (!begin_dialog("export", "Export the game", _open, 560)) {
        // Closing the dialog stops the export.
        _ticket = {};
        return;
    }

    ImGui::BeginDisabled(_ticket.pending());
    draw_fields();
    ImGui::EndDisabled();
    ImGui::Dummy(px(0, 4));
    const bool may_start = draw_state();

    const float width = dialog_button_width();
    begin_dialog_buttons(2);
    if (button("export/close", _ticket.pending() ? "Stop" : "Close", {.width = width})) {
        _open = false;
    }
    ImGui::SameLine();
    if (button("export/start", "Export", {.enabled = may_start, .primary = true, .width = width}) ||
        (may_start && dialog_confirmed())) {
        start();
    }
    end_dialog();
}

} // namespace sconce::studio
