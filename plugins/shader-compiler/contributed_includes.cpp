#include "contributed_includes.hpp"

#include <sconce/assets.h>
#include <sconce/cpp/builtins.hpp>
#include <sconce/cpp/contents.hpp>

#include <map>
#include <span>

namespace sconce::shader_compiler {

Includes contributed_includes(Context context) {
    std::map<std::string, std::string_view> texts;
    for (const sconce_builtin& builtin : all_builtins(context)) {
        if (std::string_view(builtin.kind) == "include") {
            texts[builtin.name] = contents_as_text(builtin);
        }
    }

    Includes includes;
    for (const auto& [name, text] : texts) {
        includes.shared_names.push_back(name);
    }
    includes.shared = [texts = std::move(texts)](const std::string& name) {
        const auto found = texts.find(name);
        return found != texts.end() ? std::optional(SourceFile{name, std::string(found->second)})
                                    : std::nullopt;
    };
    return includes;
}

} // namespace sconce::shader_compiler
