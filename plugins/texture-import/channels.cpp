#include "channels.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::texture_import {
namespace {

namespace fs = std::filesystem;

struct ChannelKind {
    const char* name;
    uint32_t role;
    std::span<const std::string_view> suffixes;
};

constexpr std::string_view normal_suffixes[] = {"_n"};
constexpr std::string_view emission_suffixes[] = {"_e", "_em"};
constexpr ChannelKind channel_kinds[] = {{"normal", SCONCE_ROLE_NORMAL, normal_suffixes},
                                         {"emission", SCONCE_ROLE_EMISSION, emission_suffixes}};

std::string discover(const sconce_source& source, std::span<const std::string_view> suffixes) {
    const fs::path texture = to_path(source.path);
    std::vector<std::string> extensions{from_path(texture.extension())};
    if (extensions.front() != ".png") {
        extensions.emplace_back(".png");
    }

    for (const std::string_view suffix : suffixes) {
        for (const std::string& extension : extensions) {
            std::string name = from_path(texture.stem()).append(suffix).append(extension);
            const fs::path sibling = texture.parent_path() / to_path(name);
            if (source.dependencies.write != nullptr) {
                write(source.dependencies, from_path(sibling));
            }

            std::error_code ignored;
            if (fs::is_regular_file(sibling, ignored)) {
                return name;
            }
        }
    }
    return {};
}

} // namespace

std::vector<TextureChannel> read_channels(const Json& settings, const sconce_source& source) {
    std::vector<TextureChannel> channels;
    for (const auto& [name, role, suffixes] : channel_kinds) {
        std::string reference;
        if (const Json* setting = settings.find(name)) {
            reference = setting->reference();
        } else if (source.on_disk != 0) {
            reference = discover(source, suffixes);
        }

        if (!reference.empty() && reference != "none") {
            channels.push_back({name, std::move(reference), role});
        }
    }
    return channels;
}

bool is_named_as_normal_map(std::string_view path) {
    return from_path(to_path(path).stem()).ends_with(normal_suffixes[0]);
}

} // namespace sconce::texture_import
