#include "render_command.hpp"

#include "codes.hpp"
#include "input.hpp"
#include "services.hpp"
#include "stage.hpp"
#include "statistics.hpp"

#include <sconce/codecs.h>
#include <sconce/cpp/writer.hpp>
#include <sconce/device.h>

#include <fmt/core.h>

namespace sconce::tools {
namespace {

constexpr uint32_t most_frames = 1000000;
constexpr double frames_per_second = 60;
constexpr std::string_view frame_mark = "%04d";

constexpr std::string_view render_schema = R"({
  "type": "object",
  "properties": {
    "output": {"type": "string", "x-short": "o", "x-path": "picture",
               "description": "The PNG to write. With %04d in its name, each frame is kept"},
    "time": {"type": "number", "minimum": 0, "maximum": 1e9,
             "description": "The scene's time at the first frame, in seconds; 0 if left out"},
    "frames": {"type": "integer", "minimum": 1, "maximum": 1000000, "default": 1,
               "description": "How many frames to draw, 1/60 s apart"}
  },
  "required": ["input", "output"]
})";

/// Which frames are kept, and under what names.
class Output {
public:
    explicit Output(const Json& arguments)
        : _name(arguments.at("output").string()),
          _frames(static_cast<uint32_t>(arguments.at("frames").integer(1, most_frames))) {
        if (_name.empty()) {
            wrong_usage("the output's name is empty", "Write it as in -o picture.png.");
        }
    }

    [[nodiscard]] uint32_t frames() const { return _frames; }

    [[nodiscard]] uint32_t first_kept() const {
        return _name.find(frame_mark) != std::string::npos ? 0 : _frames - 1;
    }

    /// The name is the user's text, so it is never used as a format.
    [[nodiscard]] std::string path(uint32_t frame) const {
        std::string path = _name;
        for (size_t at = 0; (at = path.find(frame_mark, at)) != std::string::npos;) {
            path.replace(at, frame_mark.size(), fmt::format("{:04}", frame));
        }
        return path;
    }

    [[nodiscard]] std::string summary() const {
        const uint32_t last = _frames - 1;
        return first_kept() == last ? path(last) : fmt::format("{} to {}", path(0), path(last));
    }

private:
    std::string _name;
    uint32_t _frames;
};

class HeadlessDevice {
public:
    HeadlessDevice(const sconce_device& device, uint32_t api) : _device(device) {
        const sconce_device_desc desc{.api = api};
        check(device.open(device.self, &desc));
    }
    HeadlessDevice(const HeadlessDevice&) = delete;
    HeadlessDevice& operator=(const HeadlessDevice&) = delete;
    ~HeadlessDevice() { _device.close(_device.self); }

private:
    const sconce_device& _device;
};

void stop_if_asked(const sconce_invocation& invocation, uint32_t done, uint32_t total) {
    if (invocation.cancelled(invocation.self) != 0) {
        fail({.code = "SCN034",
              .message = fmt::format("the render was stopped after {} of {} frames", done, total),
              .status = SCONCE_FAILED});
    }
}

void tell_of_lost_light(Context context, uint32_t pixels, const std::string& path) {
    context.report(
        {.code = "LGT008",
         .message = fmt::format("{} pixels have light that was added over nothing, which a PNG's "
                                "straight alpha cannot hold: colour is limited to its alpha",
                                pixels),
         .fix = "Give the camera an opaque \"clear\", or draw something behind the light.",
         .origin = {.file = path}});
}

} // namespace

RenderCommand::RenderCommand(Context context, SourceFiles& sources)
    : Provider(context), _sources(sources), _schema(picture_schema(render_schema)) {}

sconce_command RenderCommand::table() {
    return {.self = this,
            .name = "render",
            .summary = "Draw a scene, a project, a pack or a model to a PNG file, with no display",
            .schema = _schema.c_str(),
            .run = method<&RenderCommand::run>};
}

void RenderCommand::run(const sconce_invocation* invocation) {
    const Json arguments = Json::parse(invocation->arguments, {}, "SCN030");
    const PictureOptions options(arguments);
    const Output output(arguments);

    const auto& device = service_for<sconce_device>(context(), "render");
    const auto& views = service_for<sconce_views>(context(), "render");
    service_for<sconce_scenes>(context(), "render");
    const auto& codecs = service_for<sconce_codecs>(context(), "render");

    const Input input(context(), *invocation, options.input, "render");
    const SourceFiles::Recording sources(_sources);
    const Json* time = arguments.find("time");
    const double start = time != nullptr ? time->number() : 0;
    Stage stage(context(), input.scene(), options, time != nullptr || output.frames() > 1);
    for (uint32_t frame = output.first_kept(); frame < output.frames(); ++frame) {
        refuse_to_overwrite(options.input, output.path(frame));
        sources.protect_from(output.path(frame));
    }

    const HeadlessDevice headless(device, options.api);
    const auto view = make_view(views, options);
    std::vector<uint8_t> pixels(size_t{4} * options.width * options.height);

    bool whole = true;
    bool light_lost = false;
    for (uint32_t frame = 0; frame < output.frames(); ++frame) {
        stop_if_asked(*invocation, frame, output.frames());
        stage.set_time(start + frame / frames_per_second);
        whole = stage.draw(view) && whole;

        if (frame >= output.first_kept()) {
            // Drawing may have read files that loading did not.
            const std::string path = output.path(frame);
            sources.protect_from(path);
            check(views.read(views.self, view, pixels.data(), pixels.size()));
            check(codecs.save_png(codecs.self, path.c_str(), pixels.data(), options.width,
                                  options.height));
            invocation->picture(invocation->self, path.c_str());

            const uint32_t lost = stats_of(views, view).lost_pixels;
            if (lost > 0 && !std::exchange(light_lost, true)) {
                tell_of_lost_light(context(), lost, path);
            }
        }
        invocation->progress(invocation->self, frame + 1, output.frames());
    }

    const sconce_stats stats = stats_of(views, view);
    write(invocation->result, Json::object({{"stats", stats_value(stats)}}).dump());
    write(invocation->text, fmt::format("Wrote {} ({}x{}): {}\n", output.summary(), options.width,
                                        options.height, stats_text(stats)));
    check(whole && !light_lost ? SCONCE_OK : SCONCE_FAILED);
}

} // namespace sconce::tools
