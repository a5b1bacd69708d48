#include "stages.hpp"

#include <algorithm>

namespace sconce::gpu {

GLuint Stages::compile(Device::Kind kind, std::string source) {
    constexpr size_t most_kept = 16;

    const auto known = std::find_if(_stages.begin(), _stages.end(), [&](const Stage& stage) {
        return stage.shader && stage.kind == kind && stage.source == source;
    });
    if (known != _stages.end()) {
        std::rotate(_stages.begin(), known, known + 1);
        return _stages.front().shader.name();
    }

    if (_stages.size() == most_kept) {
        _stages.pop_back();
    }
    const Device::Scope gl(_device);
    const Stage& stage =
        _stages.emplace_front(Stage{kind, std::move(source), Device::Object(_device, kind)});
    const char* text = stage.source.c_str();
    gl->ShaderSource(stage.shader.name(), 1, &text, nullptr);
    gl->CompileShader(stage.shader.name());
    return stage.shader.name();
}

} // namespace sconce::gpu
