#include "texture_commands.hpp"

#include "image_settings.hpp"

#include <sconce/cpp/writer.hpp>
#include <sconce/projects.h>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::documents {
namespace {

constexpr const char* image_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true, "x-path": "read", "description": "An image"}
  },
  "required": ["file"]
})";

constexpr const char* schema_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true, "x-path": "read",
             "description": "An image, or another file that has settings, such as a font"}
  }
})";

constexpr const char* set_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true, "description": "An image"},
    "settings": {"type": "array", "items": {"type": "string"}, "minItems": 1,
                 "x-positional": true, "x-path": "none",
                 "description": "Each is key=value, as in filter=nearest or pivot=0.5,0"}
  },
  "required": ["file", "settings"]
})";

constexpr const char* channel_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true, "description": "A colour image"},
    "channel": {"type": "string", "enum": ["normal", "height", "emission"], "x-positional": true},
    "reference": {"type": "string", "x-positional": true, "x-path": "read",
                  "description": "The map's path or id:<uuid>; or none, to switch the channel off"}
  },
  "required": ["file", "channel", "reference"]
})";

constexpr const char* reset_channel_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true, "description": "A colour image"},
    "channel": {"type": "string", "enum": ["normal", "height", "emission"], "x-positional": true}
  },
  "required": ["file", "channel"]
})";

constexpr const char* reset_schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true, "description": "An image"},
    "keys": {"type": "array", "items": {"type": "string"}, "default": [],
             "x-positional": true, "x-path": "none",
             "description": "The settings to reset; with none, all"}
  },
  "required": ["file"]
})";

Json arguments_of(const sconce_invocation& invocation) {
    return Json::parse(invocation.arguments, {}, "TEX040");
}

/// The values that a setting takes, in few words.
std::string range_of(const Json& rules) {
    const Json* choices = rules.find("enum");
    if (choices == nullptr) {
        const Json* type = rules.find("type");
        return type != nullptr && type->is(Json::Type::string) ? type->string() : "JSON";
    }

    std::string text;
    for (const Json& choice : choices->items()) {
        text += text.empty() ? "" : "|";
        text += choice.plain();
    }
    return text;
}

} // namespace

/// One run of a command on a file.
class TextureCommands::Job {
public:
    Job(const TextureCommands& commands, const sconce_invocation& invocation)
        : arguments(arguments_of(invocation)),
          settings(commands.context(), invocation, arguments.at("file").string(), commands._kept),
          _captures(commands._captures), _invocation(invocation) {}

    void report(Json effective) const {
        const Json written = settings.written();
        for (const Json& setting : effective.members()) {
            write(_invocation.text,
                  fmt::format("{}: {}{}\n", setting.key(), setting.plain(),
                              written.find(setting.key()) != nullptr ? "" : " (default)"));
        }

        Json result = Json::object();
        result.set("settings", std::move(effective));
        result.set("written", written);
        write(_invocation.result, result.dump());
    }

    /// Where their faults have been reported already. Invalid ones are given as they are written.
    void report_quietly() const {
        Json effective = settings.written();
        std::vector<Problem> known;
        _captures.collect(known, [&] { effective = settings.effective(); });
        report(std::move(effective));
    }

    void save(std::span<const Edit> edits) const {
        settings.meta().edit_and_save(edits);
        report_quietly();
    }

    const Json arguments;
    const ImageSettings settings;

private:
    Captures& _captures;
    const sconce_invocation& _invocation;
};

TextureCommands::TextureCommands(Context context, KeptFiles& kept)
    : Provider(context), _kept(kept), _captures(context, false) {
    _commands.add("texture get", "Give an image's import settings, with their defaults",
                  image_schema, method<&TextureCommands::get>);
    _commands.add("texture schema", "Describe the import settings", schema_schema,
                  method<&TextureCommands::schema>, SCONCE_COMMAND_READ_ONLY);
    _commands.add("texture set", "Validate and save import settings, all or none", set_schema,
                  method<&TextureCommands::set>);
    _commands.add("texture channel", "Give an image a normal, height or emission map",
                  channel_schema, method<&TextureCommands::channel>);
    _commands.add("texture channel-reset", "Leave a channel to discovery again",
                  reset_channel_schema, method<&TextureCommands::reset_channel>);
    _commands.add("texture reset", "Return import settings to their defaults", reset_schema,
                  method<&TextureCommands::reset>);
    _commands.add("texture validate", "Check an image's settings and channels", image_schema,
                  method<&TextureCommands::validate>);
    _commands.add("texture apply", "Cook an image with its settings", image_schema,
                  method<&TextureCommands::apply>);
}

void TextureCommands::get(const sconce_invocation* invocation) const {
    const Job job(*this, *invocation);
    job.report(job.settings.effective());
}

void TextureCommands::schema(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(*invocation);
    const Json* file = arguments.find("file");
    const Json schema = settings_schema(context(), file != nullptr ? file->string() : "");

    for (const Json& rules : schema.at("properties").members()) {
        const Json* description = rules.find("description");
        write(invocation->text, fmt::format("{}={}\n    {}\n", rules.key(), range_of(rules),
                                            description != nullptr ? description->string() : ""));
    }
    write(invocation->result,
          Json::object({{"settings", schema.at("properties")}, {"schema", schema}}).dump());
}

void TextureCommands::set(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(*invocation);
    Assignments assignments;
    for (const Json& each : arguments.at("settings").items()) {
        const std::string& word = each.string();
        const size_t sign = word.find('=');
        if (sign == std::string::npos) {
            fail({.code = "TEX040",
                  .message = fmt::format("'{}' is not key=value", word),
                  .status = SCONCE_WRONG_USAGE});
        }
        assignments.emplace_back(word.substr(0, sign), word.substr(sign + 1));
    }
    assign(*invocation, assignments);
}

void TextureCommands::channel(const sconce_invocation* invocation) const {
    const Json arguments = arguments_of(*invocation);
    assign(*invocation, {{arguments.at("channel").string(), arguments.at("reference").string()}});
}

void TextureCommands::assign(const sconce_invocation& invocation,
                             const Assignments& assignments) const {
    const std::string file = arguments_of(invocation).at("file").string();
    for (const auto& [key, word] : assignments) {
        prepare_map(context(), file, key, word);
    }

    const Job job(*this, invocation);
    std::vector<Edit> edits;
    edits.reserve(assignments.size());
    for (const auto& [key, word] : assignments) {
        edits.push_back(job.settings.setting(key, word));
    }

    // An import writes "color" for want of a better guess, and that would undo all of this preset.
    const Json written = job.settings.written();
    const Json* role = written.find("role");
    if (job.settings.in_project() && role != nullptr && role->dump() == R"("color")" &&
        std::count(assignments.begin(), assignments.end(),
                   Assignments::value_type("preset", "normal")) > 0) {
        edits.insert(edits.begin(), job.settings.setting("role", "normal"));
    }
    job.save(edits);
}

void TextureCommands::reset_channel(const sconce_invocation* invocation) const {
    const Job job(*this, *invocation);
    job.save(job.settings.removals({&job.arguments.at("channel").string(), 1}));
}

void TextureCommands::reset(const sconce_invocation* invocation) const {
    const Job job(*this, *invocation);
    const std::vector<Json>& words = job.arguments.at("keys").items();

    std::vector<std::string> keys(words.size());
    std::transform(words.begin(), words.end(), keys.begin(),
                   [](const Json& word) { return word.string(); });
    job.save(job.settings.removals(keys));
}

void TextureCommands::validate(const sconce_invocation* invocation) const {
    const Job job(*this, *invocation);
    job.settings.meta().call(&sconce_documents::validate, 1U);
    job.report_quietly();
}

void TextureCommands::apply(const sconce_invocation* invocation) const {
    const Job job(*this, *invocation);
    const char* path = job.settings.path().c_str();
    job.settings.meta().call(&sconce_documents::save, 0U);

    if (job.settings.in_project()) {
        const auto& projects = context().require<sconce_projects>();
        const sconce_import import{
            .path = path,
            .progress = {invocation->self, invocation->cancelled, invocation->progress}};
        check(projects.import_files(projects.self, &import, nullptr));
    } else {
        // There is no cache, so this only shows that it cooks.
        const auto& assets = context().require<sconce_assets>();
        const sconce_asset_request request{.kind = "texture", .reference = path};
        own(assets, assets.acquire, assets.release, &request);
    }
    job.report_quietly();
}

} // namespace sconce::documents
