#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/context.hpp>

#include <list>
#include <string>

namespace sconce::documents {

/// The commands of one provider. It contributes their tables, and keeps them.
class CommandList {
public:
    CommandList(Context context, void* self) : _context(context), _self(self) {}

    void add(const char* name, const char* summary, std::string schema,
             decltype(sconce_command::run) run, uint32_t flags = 0) {
        _tables.push_back({.flags = flags,
                           .self = _self,
                           .name = name,
                           .summary = summary,
                           .schema = _schemas.emplace_back(std::move(schema)).c_str(),
                           .run = run});
        _context.contribute(_tables.back());
    }

private:
    Context _context;
    void* _self;
    std::list<std::string> _schemas;
    std::list<sconce_command> _tables;
};

} // namespace sconce::documents
