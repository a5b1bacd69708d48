#pragma once

#include "assets/file_work.hpp"

namespace sconce::studio {

/// The Create palette: the workspace's creators, in a list to search.
class Palette {
public:
    /// Adds the creators of files.
    Palette(Session& session, FileWork& files);

    void open();
    void draw();

private:
    void add_materials();

    Session& _session;
    FileWork& _files;
    std::string _query;
    int _cursor = 0;
    bool _opening = false;
};

} // namespace sconce::studio
