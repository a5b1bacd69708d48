#include "channels.hpp"

#include <sconce/cpp/cookery.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/references.hpp>

#include <fmt/core.h>

namespace sconce::texture_import {
namespace {

using State = TextureChannel::State;

struct ChannelKind {
    const char* name;
    uint32_t role;
    std::span<const std::string_view> suffixes;
    std::span<const std::string_view> extensions; ///< Tried after the texture's own.
};

constexpr std::string_view normal_suffixes[] = {"_n"};
constexpr std::string_view emission_suffixes[] = {"_e", "_em"};
// Each name that is tried is a dependency of every texture, so these lists are short.
constexpr std::string_view normal_extensions[] = {".png", ".dds", ".ktx2", ".tga", ".jpg", ".webp"};
constexpr std::string_view emission_extensions[] = {".png"};
constexpr ChannelKind channel_kinds[] = {
    {"normal", SCONCE_ROLE_NORMAL, normal_suffixes, normal_extensions},
    {"height", SCONCE_ROLE_HEIGHT, {}, {}},
    {"emission", SCONCE_ROLE_EMISSION, emission_suffixes, emission_extensions}};

std::optional<TextureChannel> discover(const ChannelKind& kind, const sconce_source& source) {
    const std::filesystem::path texture = to_path(source.path);
    std::vector<std::string> extensions{from_path(texture.extension())};
    for (const std::string_view extension : kind.extensions) {
        if (extension != extensions.front()) {
            extensions.emplace_back(extension);
        }
    }

    const Cookery cookery(source);
    for (const std::string_view suffix : kind.suffixes) {
        for (const std::string& extension : extensions) {
            if (const auto found =
                    cookery.find(from_path(texture.stem()).append(suffix).append(extension))) {
                return TextureChannel{kind.name, found->reference, kind.role, State::discovered};
            }
        }
    }
    return std::nullopt;
}

std::optional<TextureChannel> resolve(const ChannelKind& kind, const Json& setting,
                                      const sconce_source& source) {
    TextureChannel channel{kind.name, setting.reference(), kind.role};
    if (channel.reference == "none") {
        return std::nullopt;
    }

    const Reference written = Reference::parse(channel.reference);
    if (written.is_builtin() || source.cookery == nullptr) {
        return channel;
    }
    if (const auto found = Cookery(source).find(written.whole())) {
        Reference lasting = Reference::parse(found->reference);
        if (written.has_part && !lasting.has_part) {
            lasting.part = written.part;
            lasting.has_part = true;
        }
        channel.reference = lasting.text();
    } else {
        channel.state = State::missing;
    }
    return channel;
}

/// Nothing for a map that cannot be imported, which its own import reports.
std::optional<TextureArtifact> shape_of(const TextureChannel& channel,
                                        const sconce_source& source) {
    const Reference reference = Reference::parse(channel.reference);
    if (channel.state != State::named || reference.is_builtin()) {
        return std::nullopt;
    }
    const std::optional<std::string> bytes = Cookery(source).artifact(
        {"texture", reference.whole(), channel.role, std::string(shape_options)});
    if (!bytes) {
        return std::nullopt;
    }
    return read_texture_header({reinterpret_cast<const uint8_t*>(bytes->data()), bytes->size()},
                               channel.reference, "TEX003");
}

/// The reference as people would write it.
std::string shown(const TextureChannel& channel) {
    Reference reference = Reference::parse(channel.reference);
    reference.has_id = reference.path.empty();
    return reference.text();
}

/// What is wrong, to follow the map's name, and the fix; or nothing.
std::pair<std::string, std::string> fault_of(const TextureChannel& channel, TextureArtifact map,
                                             const SheetLayout& layout) {
    const bool gives_normals = channel.role == SCONCE_ROLE_NORMAL && map.has_normals;
    if (!suits_channel(map.role, channel.role) && !gives_normals) {
        return {
            fmt::format(R"(has the role "{}")", role_names[map.role]),
            fmt::format(R"(Set "role": "{}" in the map's .meta file.)", role_names[channel.role])};
    }

    if (const Reference reference = Reference::parse(channel.reference); reference.has_part) {
        const std::vector<TextureFrame>& frames = map.layout.frames;
        const auto named = [&](const TextureFrame& frame) { return frame.name == reference.part; };
        const auto frame = std::find_if(frames.begin(), frames.end(), named);
        if (frame == frames.end()) {
            return {"is not a frame of its sheet", "Name one that `sconce inspect` lists."};
        }
        map.layout = SheetLayout::of(*frame);
    }
    return {pair_up(layout, map.layout).fault,
            "Give the map, or each of its frames, its texture's size and pivot."};
}

} // namespace

std::vector<TextureChannel> find_channels(const Settings& settings, const sconce_source& source) {
    std::vector<TextureChannel> channels;
    if (settings.role != SCONCE_ROLE_COLOR || settings.for_model) {
        return channels;
    }

    for (const ChannelKind& kind : channel_kinds) {
        const Json* setting = settings.written.find(kind.name);
        std::optional<TextureChannel> channel =
            setting != nullptr ? resolve(kind, *setting, source) : discover(kind, source);
        if (channel) {
            Cookery(source).refer({.kind = "texture",
                                   .reference = channel->reference,
                                   .role = kind.role,
                                   .origin = setting != nullptr ? setting->origin() : Origin()});
            channels.push_back(std::move(*channel));
        }
    }
    return channels;
}

void warn_of_missing(Context context, std::span<const TextureChannel> channels,
                     const Settings& settings) {
    for (const TextureChannel& channel : channels) {
        if (channel.state == State::missing) {
            const Json& setting = settings.written.at(channel.name);
            context.warn({.code = "TEX002",
                          .message = fmt::format("the {} map {} does not resolve", channel.name,
                                                 setting.dump()),
                          .origin = setting.origin()});
        }
    }
}

std::vector<Problem> judge_named(std::span<const TextureChannel> channels, const Settings& settings,
                                 const SheetLayout& layout, const sconce_source& source) {
    std::vector<Problem> problems;
    for (const TextureChannel& channel : channels) {
        std::optional<TextureArtifact> map = shape_of(channel, source);
        if (!map) {
            continue;
        }
        if (const auto [fault, fix] = fault_of(channel, std::move(*map), layout); !fault.empty()) {
            problems.push_back(
                {.code = "TEX001",
                 .message = fmt::format("the {} map '{}' {}", channel.name, shown(channel), fault),
                 .fix = fix,
                 .origin = settings.written.at(channel.name).origin()});
        }
    }
    return problems;
}

Json describe_channels(std::span<const TextureChannel> channels, const Settings& settings,
                       const sconce_source& source) {
    constexpr std::array state_names = {"explicit", "discovered", "missing"};

    Json all = Json::object();
    for (const ChannelKind& kind : channel_kinds) {
        all.set(kind.name,
                Json::object({{"state", settings.has(kind.name) ? "disabled" : "none"}}));
    }
    for (const TextureChannel& channel : channels) {
        Json& facts = all.set(
            channel.name, Json::object({{"state", state_names[static_cast<size_t>(channel.state)]},
                                        {"reference", shown(channel)}}));
        const auto height =
            channel.role == SCONCE_ROLE_HEIGHT ? shape_of(channel, source) : std::nullopt;
        if (height && !height->has_normals) {
            facts.set("note", height->role == SCONCE_ROLE_HEIGHT
                                  ? "it gives no normal map, as its 'generateNormal' is off"
                                  : R"(it gives no normal map, as its role is not "height")");
        }
    }
    return all;
}

} // namespace sconce::texture_import
