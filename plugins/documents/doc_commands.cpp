#include "doc_commands.hpp"

#include "project_references.hpp"

#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce::documents {
namespace {

constexpr const char* get_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true, "x-path": "read",
             "description": "A .scene, .material, .meta or .glsl file, or car.glb#material/Paint"},
    "pointer": {"type": "string", "x-positional": true, "x-path": "none", "default": "",
                "description": "A JSON Pointer, such as /nodes/0/name. Empty is the whole file"}
  },
  "required": ["file"]
})";

constexpr const char* value_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true,
             "description": "A .scene, .material, .meta or .glsl file, or car.glb#material/Paint"},
    "pointer": {"type": "string", "x-positional": true, "x-path": "none",
                "description": "A JSON Pointer, such as /nodes/0/name; /- is an array's end. )"
                                     R"(Empty is the whole file, which may be new"},
    "value": {"type": ["string", "number", "boolean", "array", "object", "null"],
              "x-positional": true, "x-path": "none",
              "description": "JSON, or a string that is not JSON, such as Lamp or \"12\". )"
                                     R"(For a shader, its whole text"},
    "unchecked": {"type": "boolean", "default": false,
                  "description": "Make the edit even if it adds an error"}
  },
  "required": ["file", "pointer", "value"]
})";

constexpr const char* remove_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true,
             "description": "A .scene, .material or .meta file"},
    "pointer": {"type": "string", "x-positional": true, "x-path": "none",
                "description": "A JSON Pointer, such as /nodes/0"},
    "unchecked": {"type": "boolean", "default": false,
                  "description": "Make the edit even if it adds an error"}
  },
  "required": ["file", "pointer"]
})";

constexpr const char* text_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true, "description": "A document, which may be new"},
    "text": {"type": "string", "x-positional": true, "x-path": "none", "description": "All of its text"}
  },
  "required": ["file", "text"]
})";

constexpr const char* file_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-path": "read", "description": "A file that has been edited"}
  },
  "required": ["file"]
})";

constexpr const char* save_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "description": "A file that has been edited"},
    "overwrite": {"type": "boolean", "default": false,
                  "description": "After a save has failed for a conflict, replace that change"}
  },
  "required": ["file"]
})";

Json arguments_of(const sconce_invocation* invocation) {
    return Json::parse(invocation->arguments, {}, "AST107");
}

/// Whether it is rather a label, such as "100" or "[E] Open", than JSON that a client has quoted.
bool could_be_text(const std::string& word) {
    try {
        const Json value = value_of_word(word);
        return value.is(Json::Type::number) || value.is(Json::Type::boolean);
    } catch (const Error&) {
        return !word.starts_with('{');
    }
}

std::string edit_value(const OpenFile& file, const Json& given, bool prefers_text) {
    if (file.is_plain()) {
        return given.string();
    }
    const bool as_given =
        !given.is(Json::Type::string) || (prefers_text && could_be_text(given.string()));
    return (as_given ? given : value_of_word(given.string())).dump();
}

} // namespace

DocCommands::DocCommands(Context context, Service& service, KeptFiles& kept)
    : Provider(context), _service(service), _kept(kept), _captures(context, false) {
    _commands.add("doc get", "Give a value of a scene, material, .meta or shader", get_schema,
                  method<&DocCommands::get>, SCONCE_COMMAND_READ_ONLY);
    _commands.add("doc set", "Replace a value or add a member, unless that adds an error",
                  value_schema, method<&DocCommands::edit<SCONCE_EDIT_SET>>);
    _commands.add("doc add", "Insert an item into an array, unless that adds an error",
                  value_schema, method<&DocCommands::edit<SCONCE_EDIT_ADD>>);
    _commands.add("doc remove", "Remove an item or a member, unless that adds an error",
                  remove_schema, method<&DocCommands::edit<SCONCE_EDIT_REMOVE>>);
    _commands.add("doc write",
                  "Replace a document's text as a text editor would, even by one with errors",
                  text_schema, method<&DocCommands::write_text>);

    _commands.add(
        "doc undo", "Take back a file's last edit, even a saved one; the disk is left alone",
        file_schema, method<&DocCommands::step<&sconce_documents::undo>>, SCONCE_COMMAND_LASTING);
    _commands.add("doc redo", "Make an edit that was undone again", file_schema,
                  method<&DocCommands::step<&sconce_documents::redo>>, SCONCE_COMMAND_LASTING);
    _commands.add("doc save", "Write a file's unsaved edits to the disk", save_schema,
                  method<&DocCommands::save>, SCONCE_COMMAND_LASTING);
    _commands.add("doc discard", "Drop a file's unsaved edits and its undo steps", file_schema,
                  method<&DocCommands::step<&sconce_documents::discard>>, SCONCE_COMMAND_LASTING);
    _commands.add("doc status", "List the files that have unsaved edits or steps to undo",
                  R"({"type": "object"})", method<&DocCommands::status>,
                  SCONCE_COMMAND_LASTING | SCONCE_COMMAND_READ_ONLY);
}

OpenFile DocCommands::open(const sconce_invocation& invocation, const Json& arguments) const {
    const std::string& name = arguments.at("file").string();
    const auto generated = GeneratedMaterial::named(context(), name);
    return {context(), generated ? generated->meta_path() : name,
            invocation.lasting != 0 ? &_kept : nullptr};
}

void DocCommands::get(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(invocation);
    const OpenFile file = open(*invocation, arguments);
    const auto generated = GeneratedMaterial::named(context(), arguments.at("file").string());
    const std::string& pointer = arguments.at("pointer").string();
    Json value = generated ? generated->get(pointer) : file.get(pointer);
    write(invocation->text, file.is_plain() ? value.string() : value.pretty());

    Json result = state_of(file.info());
    result.set("value", std::move(value));
    write(invocation->result, result.dump());
}

template <uint32_t Operation>
void DocCommands::edit(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(invocation);
    const std::string& name = arguments.at("file").string();
    const auto generated = GeneratedMaterial::named(context(), name);
    const OpenFile before = open(*invocation, arguments);
    const Json* value = arguments.find("value");
    const std::string& pointer = arguments.at("pointer").string();

    // A client can send a number as one, which a command line cannot.
    const bool prefers_text = invocation->lasting != 0 && Operation == SCONCE_EDIT_SET &&
                              _service.has_string_at(before.handle(), pointer);
    const Edit edit{.operation = Operation,
                    .pointer = pointer,
                    .value = value != nullptr ? edit_value(before, *value, prefers_text) : ""};
    if (generated) {
        open_project_of(context(), *invocation, generated->model());
    } else {
        const sconce_edit view = edit.view();
        _service.foresee(before.handle(), {&view, 1, sizeof view, "edits"},
                         [&] { open_project_of(context(), *invocation, name); });
    }

    // The import may have written the file, if it is a .meta, and opening it looks again.
    const OpenFile file = open(*invocation, arguments);
    const std::vector<Edit> edits =
        generated ? generated->translate(edit, file, _captures) : std::vector{edit};
    const Json* unchecked = arguments.find("unchecked");
    const bool validated = unchecked == nullptr || !unchecked->boolean();
    if (invocation->lasting != 0) {
        file.edit(edits, validated);
    } else {
        const uint64_t revision = file.info().revision;
        file.edit_and_save(edits, validated);
        write(invocation->text,
              fmt::format("{} {}\n", file.info().revision != revision ? "Saved" : "No change to",
                          file.info().path));
    }
    write(invocation->result, state_of(file.info()).dump());
}

template <auto Function>
void DocCommands::step(const sconce_invocation* invocation) const {
    const OpenFile file = open(*invocation, arguments_of(invocation));
    file.call(Function);
    write(invocation->result, state_of(file.info()).dump());
}

void DocCommands::write_text(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(invocation);
    const Json& text = arguments.at("text");
    if (text.string().find('\0') != std::string::npos) {
        text.refuse("a text cannot hold a zero byte");
    }

    const OpenFile file(context(), arguments.at("file").string(),
                        invocation->lasting != 0 ? &_kept : nullptr);
    file.call(&sconce_documents::set_text, text.string().c_str(), uint64_t{0});
    if (invocation->lasting == 0) {
        file.call(&sconce_documents::save, 0U);
        write(invocation->text, fmt::format("Saved {}\n", file.info().path));
    }
    write(invocation->result, state_of(file.info()).dump());
}

void DocCommands::save(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(invocation);
    const OpenFile file = open(*invocation, arguments);
    const sconce_status status = context().guard(
        [&] { file.call(&sconce_documents::save, arguments.at("overwrite").boolean() ? 1U : 0U); });
    write(invocation->result, state_of(file.info()).dump());
    check(status);
}

void DocCommands::status(const sconce_invocation* invocation) const {
    const auto& documents = context().require<sconce_documents>();
    const sconce_status status = documents.refresh(documents.self);

    Json list = Json::array();
    sconce_document document{};
    for (uint32_t index = 0; documents.at(documents.self, index, &document) == SCONCE_OK; ++index) {
        sconce_document_info info;
        check(documents.describe(documents.self, document, &info));
        list.items().push_back(state_of(info));
    }
    write(invocation->result, Json::object({{"documents", list}}).dump());
    check(status);
}

} // namespace sconce::documents
