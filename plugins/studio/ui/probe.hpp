/// Names by which a program that drives the studio finds its way: see `--probe` in docs/studio.md.
/// Without that option these do nothing.
#pragma once

#include "ui/theme.hpp"

#include <string>
#include <string_view>

namespace sconce::studio {

/// Names the last ImGui item, such as "assets/search", if any of it can be seen. `value` is what it
/// shows.
void name_item(std::string_view name, std::string_view value = {});
/// The same for something that is drawn by hand, such as a handle.
void name_area(std::string_view name, ImVec2 min, ImVec2 max, std::string_view value = {});
/// A fact of this frame that has no place on the screen.
void publish(std::string_view name, std::string_view value);

/// Collects the names for as long as it lives.
class Probe {
public:
    explicit Probe(std::string path);
    Probe(const Probe&) = delete;
    Probe& operator=(const Probe&) = delete;
    ~Probe();

    void add(std::string_view name, ImVec2 min, ImVec2 max, std::string_view value);
    /// Forgets the last frame's names.
    void start_frame() { _names.clear(); }
    /// Replaces the file. `marks` is how many presses of the Pause key have had their turn.
    void write(unsigned long frames, unsigned long marks) const;

private:
    std::string _path;
    std::string _names;
};

} // namespace sconce::studio
