/// Trying a height image's settings: the normal map that they would give, made behind the frame.
#pragma once

#include "image/cooked_image.hpp"
#include "preview/regenerated.hpp"
#include "session/session.hpp"

namespace sconce::studio {

/// The part of a height image that a preview shows.
struct HeightUse {
    std::string height; ///< Its file.
    std::string part;   ///< The one frame of it that is used, if any.
    std::string sheet;  ///< With `frame`, a colour sheet whose frame's partner is wanted.
    std::string frame;

    bool operator==(const HeightUse&) const = default;
};

struct Candidate {
    Texels normals; ///< Empty where the settings give none.
    Json settings;  ///< In effect.
    HeightUse use;
};

class HeightTrial {
public:
    HeightTrial(Session& session, const std::string& height);

    /// Returns whether there is a new candidate.
    bool follow(const HeightUse& use);
    /// The last good one, or null.
    [[nodiscard]] const Candidate* candidate() const { return _job.get(); }
    [[nodiscard]] const std::string& fault() const { return _job.fault(); }

    /// The settings, which change no document until they are put to use.
    void draw();

private:
    [[nodiscard]] Json value_of(std::string_view key) const;
    void try_out(std::string_view key, Json value);
    void choose(const char* key, const char* title);
    void draw_buttons();

    Session& _session;
    std::string _height;
    Document& _meta;
    uint64_t _revision;
    Json _schema;
    Json _trial = Json::object();
    Regenerated<Candidate> _job;
};

/// A dim title, after which the next item fills the line.
void preview_row(const char* title);

} // namespace sconce::studio
