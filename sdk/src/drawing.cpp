#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/pixels.hpp>

namespace sconce {

Owned<sconce_program> link_program(const sconce_gpu& gpu, const ShaderArtifact& shader,
                                   const char* name) {
    const std::vector<const char*> hints = null_ended(shader.hints);
    const sconce_program_desc desc{
        .hint_count = static_cast<uint32_t>(shader.hints.size()),
        .name = name,
        .vertex = {shader.vertex[0].c_str(), shader.vertex[1].c_str()},
        .fragment = {shader.fragment[0].c_str(), shader.fragment[1].c_str()},
        .hints = hints.data()};
    return own(gpu, gpu.create_program, gpu.destroy_program, &desc);
}

Owned<sconce_program> link_builtin(const sconce_gpu& gpu, const sconce_builtins& builtins,
                                   const char* name) {
    for (const sconce_builtin& builtin : std::span(builtins.builtins, builtins.count)) {
        if (std::string_view(builtin.kind) == "pass" && std::string_view(builtin.name) == name) {
            const std::string_view text = contents_as_text(builtin);
            return link_program(gpu, read_shader_artifact(text, name, "PLG012"), name);
        }
    }
    misuse(std::string("no pass '") + name + "' is embedded");
}

void DataImage::write(std::span<const std::byte> all, size_t first_changed, size_t end_changed) {
    const size_t texel_bytes = level_bytes(_format, 1, 1);
    size_t count = all.size() / texel_bytes;
    if (count > size_t{_rows} * row_texels) {
        uint32_t rows = std::max(_rows, 1U);
        while (size_t{rows} * row_texels < count) {
            rows *= 2;
        }

        const sconce_image_desc desc{.format = _format, .width = row_texels, .height = rows};
        _image = own(_gpu, _gpu.create_image, _gpu.destroy_image, &desc);
        _rows = rows;
        first_changed = 0;
    } else {
        count = std::min(count, end_changed);
    }

    // The whole rows, then what is left of the last.
    for (size_t row = first_changed / row_texels; row * row_texels < count;) {
        const size_t left = count - row * row_texels;
        const size_t width = std::min<size_t>(left, row_texels);
        const size_t height = left / width;
        const sconce_rect area{0, static_cast<int32_t>(row), static_cast<int32_t>(width),
                               static_cast<int32_t>(height)};
        check(_gpu.write_image(_gpu.self, _image, 0, area, &all[row * row_texels * texel_bytes],
                               width * height * texel_bytes));
        row += height;
    }
}

void DataImage::bind() const {
    check(_gpu.bind_image(_gpu.self, _slot, _image, SCONCE_SAMPLE_NEAREST));
}

} // namespace sconce
