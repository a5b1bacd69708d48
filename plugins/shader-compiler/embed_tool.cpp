// sconce-embed, which sconce_add_shaders() runs: shaders, materials and includes to C source.
#include "codes.hpp"
#include "compile.hpp"

#include <sconce/cpp/files.hpp>

#include <fmt/core.h>

#include <cstdio>
#include <set>
#include <span>

namespace sconce::shader_compiler {
namespace {

namespace fs = std::filesystem;

constexpr const char* usage = "usage: sconce-embed OUT.c DEPFILE [-I FOLDER]... FILE...\n";

struct Request {
    std::string output;
    std::string depfile;
    std::vector<fs::path> include_folders; ///< Each may hold a folder "sconce". The last wins.
    std::vector<std::string> files;
};

struct Builtin {
    std::string kind;
    std::string name;
    std::string bytes;
};

std::optional<Request> read_request(std::span<char*> arguments) {
    if (arguments.size() < 2) {
        return std::nullopt;
    }

    Request request{.output = arguments[0], .depfile = arguments[1]};
    for (size_t index = 2; index < arguments.size(); ++index) {
        if (arguments[index] == std::string_view("-I") && index + 1 < arguments.size()) {
            request.include_folders.push_back(to_path(arguments[++index]));
        } else if (arguments[index][0] == '-') {
            return std::nullopt;
        } else {
            request.files.emplace_back(arguments[index]);
        }
    }
    return request.files.empty() ? std::nullopt : std::optional(request);
}

/// Notes in `read` each file that it hands over.
Includes includes_on_disk(const Request& request, std::set<std::string>& read) {
    Includes includes;
    includes.neighbour = [&read](const std::string& path) {
        std::optional<SourceFile> file = find_on_disk(path);
        if (file) {
            read.insert(path);
        }
        return file;
    };
    includes.shared = [&request, find = includes.neighbour](const std::string& name) {
        std::optional<SourceFile> file;
        const auto& folders = request.include_folders;
        for (auto folder = folders.rbegin(); !file && folder != folders.rend(); ++folder) {
            file = find(from_path(*folder / to_path(name)));
        }
        return file;
    };

    std::set<std::string> names;
    for (const fs::path& folder : request.include_folders) {
        std::error_code absent;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder / "sconce", absent)) {
            names.insert("sconce/" + from_path(entry.path().filename()));
        }
    }
    includes.shared_names.assign(names.begin(), names.end());
    return includes;
}

Builtin prepare(const std::string& file, const Includes& includes) {
    const fs::path path = fs::absolute(to_path(file)).lexically_normal();
    if (path.extension() != ".glsl" && path.extension() != ".material") {
        refuse("SHD014", {.file = file}, "this is neither a .glsl nor a .material file");
    }

    std::string text = read_file(file, max_source_bytes, "SHD002");
    if (path.extension() == ".material") {
        return {"material", from_path(path.stem()), std::move(text)};
    }
    if (path.parent_path().filename() == "sconce") {
        return {"include", "sconce/" + from_path(path.filename()), std::move(text)};
    }
    return {path.parent_path().filename() == "passes" ? "pass" : "shader", from_path(path.stem()),
            write_shader_artifact(compile({file, std::move(text)}, includes))};
}

/// Octal escapes keep a file's name from ending the literal, or forming a trigraph.
std::string c_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const bool plain =
            letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != '?';
        literal += plain ? std::string(1, letter)
                         : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
    }
    return literal + '"';
}

std::string c_source(const std::vector<Builtin>& builtins) {
    constexpr size_t bytes_per_line = 24;

    std::string source = "/* Written by sconce-embed. */\n#include \"builtins.h\"\n";
    std::string table;
    for (size_t index = 0; index < builtins.size(); ++index) {
        const auto& [kind, name, bytes] = builtins[index];
        source +=
            fmt::format("\nSCONCE_EMBEDDED_ALIGN static const unsigned char data{}[] = {{", index);
        for (size_t at = 0; at < bytes.size(); ++at) {
            source += at % bytes_per_line == 0 ? "\n" : "";
            source += std::to_string(static_cast<unsigned char>(bytes[at])) + ',';
        }
        source += "0};\n";
        table += fmt::format("    {{{}, {}, data{}, {}}},\n", c_literal(kind), c_literal(name),
                             index, bytes.size());
    }

    return source + fmt::format("\nstatic const sconce_builtin entries[] = {{\n{}}};\n\n"
                                "const sconce_builtins sconce_embedded_builtins = "
                                "{{sizeof(sconce_builtins), {}, entries}};\n",
                                table, builtins.size());
}

std::string escaped_for_make(const std::string& path) {
    std::string escaped;
    for (const char letter : from_path(fs::absolute(to_path(path)))) {
        escaped += letter == ' ' || letter == '#' ? "\\" : "";
        escaped += letter == '$' ? "$" : "";
        escaped += letter;
    }
    return escaped;
}

void embed(const Request& request) {
    std::set<std::string> read(request.files.begin(), request.files.end());
    const Includes includes = includes_on_disk(request, read);

    std::vector<Builtin> builtins;
    std::set<std::pair<std::string, std::string>> names;
    for (const std::string& file : request.files) {
        const Builtin& builtin = builtins.emplace_back(prepare(file, includes));
        if (!names.emplace(builtin.kind, builtin.name).second) {
            refuse("SHD014", {.file = file},
                   fmt::format("there is a {} named '{}' already", builtin.kind, builtin.name));
        }
    }

    std::string rule = escaped_for_make(request.output) + ':';
    for (const std::string& path : read) {
        rule += " \\\n  " + escaped_for_make(path);
    }
    write_file(request.depfile, rule + '\n', "SHD014");
    write_file(request.output, c_source(builtins), "SHD014");
}

void print(const Problem& problem) {
    const sconce_diagnostic diagnostic{.code = problem.code.c_str(),
                                       .message = problem.message.c_str(),
                                       .fix = problem.fix.c_str(),
                                       .origin = problem.origin.view()};
    sconce_print(nullptr, &diagnostic);
}

} // namespace
} // namespace sconce::shader_compiler

int main(int count, char** arguments) {
    using namespace sconce::shader_compiler;

    try {
        const std::optional<Request> request = read_request({arguments + 1, arguments + count});
        if (!request) {
            std::fputs(usage, stderr);
            return 2;
        }
        embed(*request);
        return 0;
    } catch (const sconce::Error& error) {
        print(error.problem());
    } catch (const std::exception& exception) {
        std::fprintf(stderr, "sconce-embed: error PLG012: %s\n", exception.what());
    }
    return 1;
}
