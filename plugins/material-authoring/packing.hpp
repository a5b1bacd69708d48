/// Making a material's images from the channels of its maps.
#pragma once

#include "images.hpp"
#include "maps.hpp"

namespace sconce::authoring {

/// One channel of an image.
class Plane {
public:
    /// One that is full everywhere, at any size, and so leaves its factor as it is.
    Plane() = default;
    Plane(const Work& work, const ImageFile& file, size_t lane, bool invert);

    [[nodiscard]] bool is_full() const;

    /// Writes an RGB image with full red. Fails where the two differ in size.
    friend void write_packed(Work& work, const std::string& name, const Plane& green,
                             const Plane& blue);

private:
    std::string _source;
    uint32_t _width = 0;
    uint32_t _height = 0;
    std::vector<uint8_t> _values;
};

/// Writes a map's channel as a grey image, at 16 bits where its file has more than 8.
void write_grey(Work& work, const std::string& name, const Map& map, std::string_view bytes);

/// Writes the pixels with the map's `invert` and `flipGreen` applied.
void write_turned(Work& work, const std::string& name, const Map& map, Pixels pixels);

/// The `alphaMode` under which a colour map looks as it does by itself.
const char* alpha_mode_for(Pixels color);

} // namespace sconce::authoring
