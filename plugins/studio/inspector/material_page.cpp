/// Editing a `.material`, or a material that a model generates.
#include "inspector/material_preview.hpp"
#include "inspector/page.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/edits.hpp>

namespace sconce::studio {
namespace {

class MaterialPage : public Page {
public:
    MaterialPage(Session& session, const Asset& asset)
        : _session(session), _path(asset.path), _file(asset.file().path), _id(asset.id),
          _rows(session, "inspector/material", _file), _preview(session) {
        if (!asset.read_only) {
            _document = &session.documents().open(asset.is_part ? _file + ".meta" : _file);
        }
    }

    void update() override {
        if (_pending && !ImGui::IsAnyItemActive()) {
            write_generated(*std::exchange(_pending, std::nullopt));
            _read = {};
        }
    }

    void draw() override;

private:
    [[nodiscard]] bool generated() const { return _path != _file; }
    [[nodiscard]] std::string part() const { return _path.substr(_file.size() + 1); }
    [[nodiscard]] const Json* edits() const {
        return generated() && _document != nullptr && _document->json() != nullptr
                   ? find_edit(*_document->json(), part(), _id)
                   : nullptr;
    }

    void read();
    void write_generated(const MaterialChange& made);
    void take(const MaterialChange& made);

    Session& _session;
    std::string _path;
    std::string _file;
    std::string _id;
    FieldRows _rows;
    MaterialPreview _preview;
    Document* _document = nullptr; ///< Null for a built-in.

    std::optional<std::array<uint64_t, 3>> _read; ///< The revision, the reloads and the imports.
    Material _material;
    std::optional<MaterialChange> _pending;
};

void MaterialPage::read() {
    const std::array state{_document != nullptr ? _document->revision() : 0, _session.reloads(),
                           _session.imports()};
    if (_pending || std::exchange(_read, state) == state) {
        return;
    }
    const bool is_file = _document != nullptr && !generated();
    _material = Material::read(_session,
                               !is_file                       ? Json(_path)
                               : _document->json() != nullptr ? *_document->json()
                                                              : Json(),
                               _file);
}

void MaterialPage::write_generated(const MaterialChange& made) {
    Json arguments = Json::object({{"file", _path}, {"pointer", made.pointer()}});
    if (!made.removes()) {
        // A command reads a string as a word that may be JSON.
        arguments.set("value", made.change.value->is(Json::Type::string)
                                   ? Json(made.change.value->dump())
                                   : *made.change.value);
        _session.run_command("doc set", std::move(arguments));
    } else if (made.change.value) {
        _session.run_command("doc remove", std::move(arguments));
    } else if (const Json* edit = edits()) {
        // What holds nothing but this edit goes with it.
        std::string pointer = "/settings/edits" + pointer_step(edit->key());
        const Json& fields = edit->at("fields");
        if (made.keys.size() == 2 && fields.at(made.keys[0]).members().size() > 1) {
            pointer += "/fields" + made.pointer();
        } else if (fields.members().size() > 1) {
            pointer += "/fields/" + made.keys[0];
        }
        _document->remove(pointer);
    }
}

void MaterialPage::take(const MaterialChange& made) {
    if (generated()) {
        // Each edit cooks the model again, so a drag shows in the preview and is written at its
        // end.
        _pending = made;
        made.apply_to(_material.json);
    } else if (made.removes()) {
        _document->remove(made.pointer());
    } else {
        _document->set(made.pointer(), *made.change.value);
    }
    _session.request_frame();
}

void MaterialPage::draw() {
    read();
    if (!_material.json.is(Json::Type::object)) {
        callout(icon::error, "The material cannot be read. Problems has the cause.", color::error);
        return;
    }
    _preview.draw(_material);
    if (!section("inspector/section/material", icon::material, "Material")) {
        return;
    }
    if (generated()) {
        paragraph("It comes from the model. What is changed here stays when the model is imported "
                  "again.");
    }

    const Json unedited = Json::object();
    const Json* patch = edits() != nullptr ? member(*edits(), "fields") : &unedited;
    ImGui::BeginDisabled(_document == nullptr);
    const auto made =
        material_rows(_rows, _material, generated() || _document == nullptr ? patch : nullptr);
    ImGui::EndDisabled();
    if (made) {
        take(*made);
    }
}

} // namespace

std::unique_ptr<Page> make_material_page(Session& session, const Asset& asset) {
    return std::make_unique<MaterialPage>(session, asset);
}

} // namespace sconce::studio
