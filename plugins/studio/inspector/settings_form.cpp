#include "inspector/settings_form.hpp"

#include "inspector/schemas.hpp"
#include "session/workspace.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

#include <fmt/core.h>

namespace sconce::studio {
namespace {

struct Answer {
    std::string schema;
    std::string values;
    std::string facts;
};

Json parsed(const std::string& text) {
    return text.empty() ? Json() : Json::parse(text, {}, "AST107");
}

std::vector<Field> fields_of(const Answer& answer) {
    const Json schema = parsed(answer.schema);
    const Json values = parsed(answer.values);
    std::vector<Field> fields;
    for (const Json& property : members_of(member(schema, "properties"))) {
        // A model's edits are made in its materials.
        if (text_in(property, "type") != "object") {
            Field& field = fields.emplace_back(field_of(property));
            const Json* value =
                field.kind != Field::Kind::asset ? member(values, field.name) : nullptr;
            field.resets_to = field.kind == Field::Kind::asset ? "discovery" : "the default";
            field.usual =
                value != nullptr && field.usual.is(Json::Type::null) ? *value : field.usual;
        }
    }
    return fields;
}

} // namespace

SettingsForm::SettingsForm(Session& session, std::string file, std::string scope)
    : _session(session), _file(std::move(file)), _rows(session, std::move(scope), _file) {}

void SettingsForm::update() {
    if (_pending && !ImGui::IsAnyItemActive()) {
        const auto [name, change] = *std::exchange(_pending, std::nullopt);
        const std::string pointer = "/settings" + pointer_step(name);
        change.value ? _meta->set(pointer, *change.value) : _meta->remove(pointer);
    }

    const Asset* asset = _session.assets().find(_file);
    if (asset == nullptr || asset->id.empty()) {
        return;
    }
    _meta = &_session.documents().open(_file + ".meta");
    if (const std::pair state(_meta->revision(), asset->version);
        std::exchange(_asked, state) == state) {
        return;
    }

    const auto answer = std::make_shared<Answer>();
    _ticket = _session.worker().start(
        "",
        [answer, file = _file, meta = _meta->text()](Job& job) {
            const auto& imports = job.context().require<sconce_imports>();
            imports.schema(imports.self, file.c_str(), append_to(answer->schema));
            imports.describe(imports.self, file.c_str(), append_to(answer->facts));
            check(imports.settings(imports.self, file.c_str(), meta.c_str(),
                                   append_to(answer->values)));
        },
        [this, answer](const Outcome& outcome) {
            _facts = parsed(answer->facts);
            _fields = fields_of(*answer);
            _trouble = outcome || outcome.problems.empty() || _fields.empty()
                           ? ""
                           : outcome.problems.back().message;
            _session.request_frame();
        });
}

void SettingsForm::take(const Field& field, const std::optional<Change>& change) {
    if (change) {
        _pending = {field.name, *change};
        _session.request_frame();
    }
}

/// A channel is explicit, disabled with "none", or left to discovery.
void SettingsForm::draw_channel(const Field& field, const Json* written) {
    const Json* known = member(member(_facts, "channels"), field.name);
    const bool disabled = written != nullptr && reference_in(*written) == "none";
    const Json facts = known != nullptr ? *known : Json();
    const bool discovered = written == nullptr && text_in(facts, "state") == "discovered";

    Field shown = field;
    shown.none = written == nullptr ? (discovered ? "Discovered" : "None found") : "Disabled";
    shown.usual = Json::object();
    const Json nothing;
    std::optional<Change> change = _rows.row(shown, disabled ? &nothing : written);
    if (change && change->value && change->value->is(Json::Type::null)) {
        change->value = "none";
    }
    take(field, change);

    const std::string reference = discovered                        ? text_in(facts, "reference")
                                  : written != nullptr && !disabled ? reference_in(*written)
                                                                    : "";
    if (const Asset* source = _session.assets().resolve(reference, _file)) {
        row_title("");
        if (link(fmt::format("{}/{}/follow", _rows.scope(), field.name), icon::chevron_right,
                 discovered ? source->name : "Its settings")) {
            _session.select({source->path});
        }
    }
    if (const std::string note = text_in(facts, "note"); !note.empty() && !disabled) {
        callout(icon::info, capitalised(note), color::warning);
    }
}

void SettingsForm::draw() {
    update();
    if (!_trouble.empty()) {
        callout(icon::error, _trouble, color::error);
    }

    const Json* settings = _meta != nullptr ? member(_meta->json(), "settings") : nullptr;
    for (const Field& field : _fields) {
        const std::optional<Json> held =
            _pending && _pending->first == field.name ? _pending->second.value : std::nullopt;
        const Json* written = held ? &*held : member(settings, field.name);
        if (field.kind == Field::Kind::asset) {
            draw_channel(field, written);
        } else {
            take(field, _rows.row(field, written));
        }
    }
}

void SettingsForm::draw_buttons() {
    if (_meta == nullptr) {
        return;
    }
    const bool dirty = _meta->dirty();
    if (button(_rows.scope() + "/apply", "Apply",
               {.tip = "Save these settings, and import the file with them",
                .enabled = dirty,
                .primary = dirty}) &&
        _meta->save()) {
        _session.rescan();
    }
    ImGui::SameLine();
    if (button(_rows.scope() + "/revert", "Revert",
               {.tip = "Go back to the settings that are saved", .enabled = dirty})) {
        _meta->discard();
    }
}

} // namespace sconce::studio
