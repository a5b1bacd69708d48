#include "inspect_command.hpp"

#include "codes.hpp"
#include "input.hpp"
#include "services.hpp"
#include "source_files.hpp"

#include <sconce/codecs.h>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/resampling.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

#include <fmt/core.h>

namespace sconce::tools {
namespace {

constexpr const char* schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true, "x-path": "read",
             "description": "A pack, an image, or any other file that a plugin imports"},
    "output": {"type": "string", "x-short": "o",
               "description": "Write an image's pixels to this PNG, with no colour management"},
    "channel": {"type": "string", "enum": ["r", "g", "b", "a", "rgb", "rgba"], "default": "rgba",
                "description": "What -o writes; one channel becomes opaque grey"}
  },
  "required": ["file"]
})";

/// A pack's assets get a line each.
std::string listed(const Json& facts) {
    std::string text;
    for (const Json& fact : facts.members()) {
        if (fact.key() != "assets" || !fact.is(Json::Type::array)) {
            text += fmt::format("{}: {}\n", fact.key(), fact.plain());
            continue;
        }

        text += fmt::format("assets: {}\n", fact.items().size());
        for (const Json& asset : fact.items()) {
            for (const Json& column : asset.members()) {
                text += "  " + column.plain();
            }
            text += '\n';
        }
    }
    return text;
}

} // namespace

sconce_command InspectCommand::table() {
    return {.self = this,
            .name = "inspect",
            .summary = "Describe a file, or write out an image's pixels",
            .schema = schema,
            .run = method<&InspectCommand::run>};
}

void InspectCommand::run(const sconce_invocation* invocation) const {
    const Json arguments = Json::parse(invocation->arguments, {}, "SCN030");
    const std::string& file = arguments.at("file").string();
    const std::string& channel = arguments.at("channel").string();
    const Json* output = arguments.find("output");

    if (file.empty() || (output != nullptr && output->string().empty())) {
        wrong_usage("a file's name is empty", "Write it as in: inspect image.png -o pixels.png.");
    }
    if (output == nullptr && channel != "rgba") {
        wrong_usage("--channel has no effect without -o", "Add -o and the PNG to write.");
    }

    std::string description;
    if (is_pack(context(), file)) {
        description = MountedPack(context(), file.c_str()).describe();
    } else {
        const auto& imports = service_for<sconce_imports>(context(), "inspect");
        check(imports.describe(imports.self, file.c_str(), append_to(description)));
    }

    const Json facts = Json::parse(description, {}, "PLG010");
    write(invocation->result, description);
    write(invocation->text, listed(facts));
    if (output == nullptr) {
        return;
    }

    if (const std::string& kind = facts.at("kind").string(); kind != "texture") {
        fail({.code = "SCN033",
              .message = fmt::format("-o writes an image's pixels, and this is a {}", kind),
              .origin = {.file = file}});
    }
    write_pixels(file, output->string(), channel);
    invocation->picture(invocation->self, output->string().c_str());
}

void InspectCommand::write_pixels(const std::string& file, const std::string& output,
                                  std::string_view channel) const {
    const auto& codecs = service_for<sconce_codecs>(context(), "inspect -o");
    refuse_to_overwrite(file, output);

    const std::string bytes = read_file(file, SCONCE_MAX_IMAGE_BYTES, "SCN033");
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> pixels;
    check(codecs.decode(codecs.self, file.c_str(), bytes.data(), bytes.size(), &width, &height,
                        append_to(pixels)));

    show_channel(pixels, channel);
    check(codecs.save_png(codecs.self, output.c_str(), pixels.data(), width, height));
}

} // namespace sconce::tools
