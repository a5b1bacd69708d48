#include "ui/probe.hpp"

#include "ui/state.hpp"

#include <sconce/cpp/json.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace sconce::studio {

void name_item(std::string_view name, std::string_view value) {
    name_area(name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), value);
}

void name_area(std::string_view name, ImVec2 min, ImVec2 max, std::string_view value) {
    Probe* probe = UiState::get().probe;
    if (probe == nullptr) {
        return;
    }

    const ImDrawList& list = *ImGui::GetWindowDrawList();
    min = {std::max(min.x, list.GetClipRectMin().x), std::max(min.y, list.GetClipRectMin().y)};
    max = {std::min(max.x, list.GetClipRectMax().x), std::min(max.y, list.GetClipRectMax().y)};
    if (min.x < max.x && min.y < max.y) {
        probe->add(name, min, max, value);
    }
}

void publish(std::string_view name, std::string_view value) {
    if (Probe* probe = UiState::get().probe) {
        probe->add(name, {}, {}, value);
    }
}

Probe::Probe(std::string path) : _path(std::move(path)) {
    UiState::get().probe = this;
}

Probe::~Probe() {
    UiState::get().probe = nullptr;
}

void Probe::add(std::string_view name, ImVec2 min, ImVec2 max, std::string_view value) {
    _names += _names.empty() ? "" : ",\n";
    _names +=
        Json::array({std::string(name), min.x, min.y, max.x, max.y, std::string(value)}).dump();
}

void Probe::write(unsigned long frames, unsigned long marks) const {
    // `write_file` would wait for the disk, in each frame.
    const std::string next = _path + ".next";
    const std::string text = fmt::format("{{\"frames\": {}, \"marks\": {}, \"names\": [\n{}\n]}}\n",
                                         frames, marks, _names);
    std::FILE* file = std::fopen(next.c_str(), "wb");
    const bool written = file != nullptr && std::fputs(text.c_str(), file) >= 0;
    if (file == nullptr || std::fclose(file) != 0 || !written ||
        std::rename(next.c_str(), _path.c_str()) != 0) {
        fail({.code = "PLG061",
              .message = "the probe's file cannot be written",
              .origin = {.file = _path}});
    }
}

} // namespace sconce::studio
