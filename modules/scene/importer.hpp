#pragma once

#include <sconce/cpp/plugin.hpp>
#include <sconce/importers.h>

namespace sconce::scene {

/// Makes `.scene` files known to whoever imports. The artifact is the text itself.
class Importer : public Provider {
public:
    using Provider::Provider;

    sconce_importer table();

private:
    void cook(const sconce_source* given, sconce_writer out) const;
    void fingerprint(sconce_writer out) const;
    void describe(const sconce_source* source, sconce_writer out) const;
};

} // namespace sconce::scene
