#include "shell/unsaved_prompt.hpp"

#include "ui/dialogs.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sconce::studio {

void UnsavedPrompt::ask(std::vector<Document*> documents, std::function<void()> then) {
    _documents = std::move(documents);
    _then = std::move(then);
    _open = !_documents.empty();
    if (!_open) {
        _then();
    }
    _session.request_frame();
}

void UnsavedPrompt::settle(bool save) {
    _open = false;
    for (Document* document : _documents) {
        // What could not be saved stays open, with the cause in the status bar.
        if (!(save ? document->save() : document->discard())) {
            return;
        }
    }
    _then();
}

void UnsavedPrompt::draw() {
    const std::string title =
        _documents.size() == 1
            ? fmt::format("Save the changes to {}?", name_of(_documents[0]->path()))
            : fmt::format("Save the changes to {} files?", _documents.size());
    if (!begin_dialog("unsaved", title, _open, 440)) {
        return;
    }

    constexpr size_t most_listed = 8;
    paragraph("They are lost if you do not save them.");
    for (const Document* document :
         std::span(_documents).first(std::min(_documents.size(), most_listed))) {
        label(icon::edit, color::accent);
        ImGui::SameLine();
        paragraph(_session.relative(document->path()), color::text);
    }
    if (_documents.size() > most_listed) {
        label(fmt::format("and {} more", _documents.size() - most_listed), color::dim);
    }

    const float width = dialog_button_width();
    begin_dialog_buttons(3);
    if (button("unsaved/discard", "Don't save", {.width = width})) {
        settle(false);
    }
    ImGui::SameLine();
    if (button("unsaved/cancel", "Cancel", {.width = width})) {
        _open = false;
    }
    ImGui::SameLine();
    if (button("unsaved/save", "Save", {.primary = true, .width = width}) || dialog_confirmed()) {
        settle(true);
    }
    end_dialog();
}

} // namespace sconce::studio
