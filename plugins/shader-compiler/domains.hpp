/// A domain is an include that has a `main()`, or that does nothing but include one.
#pragma once

#include "expander.hpp"

namespace sconce::shader_compiler {

struct Domain {
    FileName include;
    std::string main_file;      ///< Domains that share it are one program.
    bool has_overrides = false; ///< It offers each node's values for @instance parameters.
    bool calls_vertex = false;
    bool expands = false;
};

/// The one program that all of `named` stand for. Fails where there is no such thing.
Domain find_domain(const std::vector<NamedDomain>& named, const std::string& shader,
                   const Includes& includes);

/// Fails where `source` has the include of another domain, at the line that brought it in.
void check_no_other_domain(const Listing& source, const Domain& domain, std::string_view name);

} // namespace sconce::shader_compiler
