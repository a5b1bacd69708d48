#include "tool.hpp"

#include "codes.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/write_root.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <random>

namespace sconce::launcher::mcp {
namespace {

// Together, and in the forms that they are sent in, these stay within what clients buffer.
constexpr size_t max_result_bytes = size_t{2} << 20;
constexpr size_t max_picture_bytes = size_t{4} << 20;
constexpr size_t max_diagnostics = 200;

constexpr size_t max_name_bytes = 128;

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    std::string text;
    for (size_t start = 0; start < bytes.size(); start += 3) {
        const std::string_view group = bytes.substr(start, 3);
        uint32_t bits = 0;
        for (size_t index = 0; index < 3; ++index) {
            bits = bits << 8 | (index < group.size() ? static_cast<uint8_t>(group[index]) : 0U);
        }
        for (size_t index = 0; index < 4; ++index) {
            text += index <= group.size() ? digits[bits >> (18 - 6 * index) & 63] : '=';
        }
    }
    return text;
}

std::string tool_name(std::string name) {
    std::replace(name.begin(), name.end(), ' ', '_');
    const auto allowed = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == '.';
    };
    if (name.empty() || name.size() > max_name_bytes ||
        !std::all_of(name.begin(), name.end(), allowed)) {
        throw std::invalid_argument("a tool's name is 1 to 128 ASCII letters, digits, _, - or .");
    }
    return name;
}

/// Some clients refuse keywords that they do not know, so the launcher's own are left out.
Json input_schema(const char* text, std::span<const Parameter> parameters) {
    Json schema = Json::parse(text, {}, "PLG021");
    Json properties = Json::object();
    Json required = Json::array();
    for (const Parameter& parameter : parameters) {
        Json& property = properties.set(parameter.key, Json::object());
        for (const Json& keyword : schema.at("properties").at(parameter.key).members()) {
            if (!keyword.key().starts_with("x-")) {
                property.set(keyword.key(), keyword);
            }
        }

        if (parameter.required && parameter.path == Parameter::Path::picture) {
            property.set("description",
                         parameter.description + ". Leave it out to get only the image");
        } else if (parameter.required) {
            required.items().emplace_back(parameter.key);
        }
    }

    schema.set("properties", std::move(properties));
    schema.set("required", std::move(required));
    schema.set("additionalProperties", false);
    return schema;
}

void check_written_paths(const Json& value) {
    if (value.is(Json::Type::array) || value.is(Json::Type::object)) {
        for (const Json& child : value.is(Json::Type::array) ? value.items() : value.members()) {
            check_written_paths(child);
        }
    } else if (value.is(Json::Type::string)) {
        // A command may take either slash for a separator.
        std::string path = value.string();
        check_write_root(path, "PLG025");
        std::replace(path.begin(), path.end(), '\\', '/');
        check_write_root(path, "PLG025");
    }
}

/// One run of a tool. The console's diagnostics are its own while it lasts.
class Run final : public Surroundings {
public:
    Run(Console& console, const Caller& caller) : _console(console), _caller(caller) {
        console.divert(&findings);
    }
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run() {
        _console.divert(nullptr);
        std::error_code absent;
        std::filesystem::remove(to_path(scratch), absent);
    }

    void print(std::string_view /*text*/) override {}
    void show_progress(uint32_t done, uint32_t total) override { _caller.progress(done, total); }
    void show_picture(const char* path) override { picture = path != nullptr ? path : ""; }
    [[nodiscard]] bool cancelled() const override { return _caller.cancelled(); }
    [[nodiscard]] bool lasting() const override { return true; }
    [[nodiscard]] bool saw_error() const override { return findings.saw_error(); }

    Findings findings{max_diagnostics};
    std::string picture;
    const std::string scratch = fmt::format(".sconce-{:08x}.png", std::random_device()());

private:
    Console& _console;
    const Caller& _caller;
};

std::optional<Json> image_of(Context context, const Run& run) {
    try {
        const std::string data = base64(read_file(run.picture, max_picture_bytes, "PLG027"));
        return Json::object({{"type", "image"}, {"mimeType", "image/png"}, {"data", data}});
    } catch (Error& error) {
        Problem& problem = error.problem();
        problem.message = "the picture is not sent: " + problem.message;
        problem.fix = "Make a smaller picture, or open the file that 'output' names.";
        problem.severity = run.picture == run.scratch ? SCONCE_ERROR : SCONCE_WARNING;
        context.report(problem);
        return std::nullopt;
    }
}

} // namespace

Tool::Tool(const sconce_command& command)
    : _command(command), _name(tool_name(command.name)), _parameters(read_schema(command.schema)) {
    const bool read_only = (command.flags & SCONCE_COMMAND_READ_ONLY) != 0;
    _description = Json::object({{"name", _name},
                                 {"description", command.summary != nullptr ? command.summary : ""},
                                 {"inputSchema", input_schema(command.schema, _parameters)},
                                 {"annotations", Json::object({{"readOnlyHint", read_only}})}});
}

void Tool::refuse_unknown(const Json& arguments) const {
    std::vector<std::string_view> keys(_parameters.size());
    std::transform(_parameters.begin(), _parameters.end(), keys.begin(),
                   [](const Parameter& parameter) -> std::string_view { return parameter.key; });

    for (const Json& argument : arguments.members()) {
        if (std::find(keys.begin(), keys.end(), argument.key()) == keys.end()) {
            wrong_usage(fmt::format("{} has no argument '{:.60}'", _name, argument.key()),
                        keys.empty() ? "Give it none." : suggest_name(argument.key(), keys));
        }
    }
}

Json Tool::complete(const Json& arguments, const std::string& scratch) const {
    refuse_unknown(arguments);

    Json values = Json::object();
    for (const Parameter& parameter : _parameters) {
        const bool picture = parameter.path == Parameter::Path::picture;
        if (const Json* given = arguments.find(parameter.key)) {
            parameter.check_argument(*given);
            values.set(parameter.key, *given);
        } else if (parameter.fallback) {
            values.set(parameter.key, *parameter.fallback);
        } else if (parameter.required && picture) {
            values.set(parameter.key, scratch);
        } else if (parameter.required) {
            wrong_usage(fmt::format("{} needs the argument '{}'", _name, parameter.key),
                        "See the tool's inputSchema.");
        }

        const Json* value = values.find(parameter.key);
        if (value != nullptr && (picture || parameter.path == Parameter::Path::write)) {
            check_written_paths(*value);
        }
    }
    return values;
}

Json Tool::call(Context context, Console& console, const Json& arguments,
                const Caller& caller) const {
    Run run(console, caller);
    Json result = Json::object();
    context.guard([&] {
        check(invoke(context, _command, complete(arguments, run.scratch).dump(), run, result));
    });

    if (const size_t size = result.dump().size(); size > max_result_bytes) {
        context.report({.code = "PLG027",
                        .message = fmt::format("{} ran, and its result is left out: it has {} "
                                               "bytes, and the limit is {}",
                                               _name, size, max_result_bytes)});
        result = Json::object();
    }
    std::optional<Json> image = run.picture.empty() ? std::nullopt : image_of(context, run);

    Json report = run.findings.report_with(result);
    Json content = Json::array({Json::object({{"type", "text"}, {"text", report.dump()}})});
    if (image) {
        content.items().push_back(std::move(*image));
    }

    Json answer = Json::object({{"isError", run.saw_error()}});
    answer.set("content", std::move(content));
    answer.set("structuredContent", std::move(report));
    return answer;
}

std::vector<Tool> tools_of(Context context, std::span<const sconce_command> commands) {
    std::vector<Tool> tools;
    for (const sconce_command& command : commands) {
        if (command.name == nullptr || command.schema == nullptr || command.run == nullptr ||
            (command.flags & SCONCE_COMMAND_WINDOW) != 0) {
            continue;
        }

        try {
            Tool tool(command);
            const auto same = [&](const Tool& other) { return other.name() == tool.name(); };
            if (std::any_of(tools.begin(), tools.end(), same)) {
                throw std::invalid_argument("another tool has that name");
            }
            tools.push_back(std::move(tool));
        } catch (const std::exception& fault) {
            context.warn({.code = "PLG021",
                          .message = fmt::format("the command '{}' is no tool: {}", command.name,
                                                 fault.what())});
        }
    }

    std::sort(tools.begin(), tools.end(),
              [](const Tool& a, const Tool& b) { return a.name() < b.name(); });
    return tools;
}

} // namespace sconce::launcher::mcp
