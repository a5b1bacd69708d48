// The only file that sees CLI11, which is slow to compile.
#include "command_line.hpp"

#include "codes.hpp"
#include "parameter.hpp"

#include <sconce/cpp/names.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <map>

namespace sconce::launcher {
namespace {

constexpr const char* value_names[] = {"TEXT", "INTEGER", "NUMBER", "BOOLEAN", "VALUE"};

void declare_global_options(CLI::App& app) {
    const std::string group = "Global options";
    app.add_flag("--json")
        ->description("Print the result and the diagnostics as one JSON object")
        ->disable_flag_override()
        ->group(group);
    app.add_option("--plugin-path", "Look for plugins in this folder too; may repeat")
        ->type_name("DIR")
        ->take_all()
        ->group(group);
    app.add_option("--without", "Leave this plugin out; may repeat")
        ->type_name("NAME")
        ->take_all()
        ->group(group);
    app.add_flag("--trust-project")
        ->description("Run the plugins that the project's sconce.json lists")
        ->disable_flag_override()
        ->group(group);
    app.add_flag("--version")->description("Print the version")->group(group);
}

void parse(CLI::App& app, const std::vector<std::string>& arguments) {
    std::vector<std::string> last_first(arguments.rbegin(), arguments.rend());
    app.parse(last_first);
}

const CLI::Option* declare(CLI::App& app, const Parameter& parameter) {
    std::string names = parameter.label();
    if (!parameter.positional && !parameter.short_flag.empty()) {
        names += ",-" + parameter.short_flag;
    }

    const std::string help = parameter.help();
    if (parameter.type == Parameter::Type::boolean && !parameter.array && !parameter.positional) {
        return app.add_flag(names, help)->required(parameter.required);
    }

    CLI::Option* option = app.add_option(names, help)->required(parameter.required);
    option->type_name(parameter.positional ? "" : value_names[static_cast<int>(parameter.type)]);
    if (parameter.array && parameter.positional) {
        option->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
    }
    if (parameter.array && parameter.type != Parameter::Type::string &&
        parameter.type != Parameter::Type::any) {
        option->delimiter(',');
    }
    return parameter.array ? option->take_all() : option->take_last();
}

std::vector<std::string> words_of(const sconce_command& command) {
    return CLI::detail::split(command.name != nullptr ? command.name : "", ' ');
}

std::string whole_name(const CLI::App& app) {
    const CLI::App* parent = app.get_parent();
    return parent != nullptr ? whole_name(*parent) + ' ' + app.get_name() : app.get_name();
}

std::vector<std::string_view> subcommand_names(const CLI::App& app) {
    std::vector<std::string_view> names;
    for (const CLI::App* subcommand : app.get_subcommands({})) {
        names.emplace_back(subcommand->get_name());
    }
    return names;
}

std::string help_hint(const CLI::App& app) {
    return fmt::format("See `{} --help`.", whole_name(app));
}

class Parser {
public:
    Parser() {
        _root.require_subcommand(0, 1)->fallthrough();
        _root.set_help_flag("-h,--help", "Print this help");
        declare_global_options(_root);
    }

    /// Throws, and leaves the parser as it was, for a command that cannot be offered.
    void offer(const sconce_command& command) {
        if (command.name == nullptr || command.schema == nullptr || command.run == nullptr) {
            throw std::invalid_argument("its name, its schema or its function is null");
        }
        Offer offered{command, read_schema(command.schema)};
        const std::vector<std::string> words = words_of(command);
        rehearse(words, offered.parameters);

        CLI::App* app = &_root;
        for (const std::string& word : words) {
            app = &subcommand(*app, word);
        }
        if (_offers.contains(app)) {
            throw std::invalid_argument("another command has that name");
        }

        app->description(command.summary != nullptr ? command.summary : "");
        app->footer("The global options of `sconce --help` work here too.");
        for (const Parameter& parameter : offered.parameters) {
            offered.options.push_back(declare(*app, parameter));
        }
        _offers.emplace(app, std::move(offered));

        // A group has no summary but its commands' names.
        for (CLI::App* group = app->get_parent(); group != &_root; group = group->get_parent()) {
            if (!_offers.contains(group)) {
                group->description(fmt::format("{}", fmt::join(subcommand_names(*group), ", ")));
            }
        }
    }

    Request read(const std::vector<std::string>& arguments) {
        std::string mistake;
        try {
            parse(_root, arguments);
        } catch (const CLI::CallForHelp&) {
            const CLI::App* parent = chosen().get_parent();
            refuse_unknown_command();
            return {.help = chosen().help(parent != nullptr ? whole_name(*parent) : "")};
        } catch (const CLI::ParseError& error) {
            mistake = error.what();
        }

        if (_root.count("--version") > 0) {
            return {.version = true};
        }

        // A mistyped flag is the better explanation of a required one that is missing.
        refuse_unknown_command();
        refuse_leftovers();
        if (!mistake.empty()) {
            wrong_usage(mistake, help_hint(chosen()));
        }

        const auto found = _offers.find(&chosen());
        if (found == _offers.end()) {
            wrong_usage("a command is needed",
                        fmt::format("Add one of: {}. {}",
                                    fmt::join(subcommand_names(chosen()), ", "),
                                    help_hint(chosen())));
        }
        return {.command = found->second.command, .arguments = values_of(found->second).dump()};
    }

private:
    struct Offer {
        sconce_command command;
        std::vector<Parameter> parameters;
        std::vector<const CLI::Option*> options;
    };

    /// CLI11 throws for a bad or repeated name, so a command is first tried where it does no harm.
    static void rehearse(const std::vector<std::string>& words,
                         const std::vector<Parameter>& parameters) {
        CLI::App trial;
        declare_global_options(trial);
        for (const Parameter& parameter : parameters) {
            declare(trial, parameter);
        }

        CLI::App* app = &trial;
        for (const std::string& word : words) {
            if (word.empty()) {
                throw std::invalid_argument("its name has an empty word");
            }
            app = app->add_subcommand(word);
        }
    }

    static CLI::App& subcommand(CLI::App& parent, const std::string& word) {
        const auto known =
            parent.get_subcommands([&](CLI::App* each) { return each->get_name() == word; });
        return known.empty() ? *parent.add_subcommand(word)->group("Commands") : *known.front();
    }

    static Json values_of(const Offer& offered) {
        Json values = Json::object();
        for (size_t index = 0; index < offered.parameters.size(); ++index) {
            const Parameter& parameter = offered.parameters[index];
            if (const auto& words = offered.options[index]->results(); !words.empty()) {
                values.set(parameter.key, parameter.value_of(words));
            } else if (parameter.fallback) {
                values.set(parameter.key, *parameter.fallback);
            }
        }
        return values;
    }

    [[nodiscard]] const CLI::App& chosen() const {
        const CLI::App* app = &_root;
        while (!app->get_subcommands().empty()) {
            app = app->get_subcommands().front();
        }
        return *app;
    }

    [[nodiscard]] std::optional<std::string> first_leftover() const {
        std::vector<std::string> words = _root.remaining(true);
        std::erase(words, "--");
        return words.empty() ? std::nullopt : std::optional(words.front());
    }

    void refuse_unknown_command() const {
        const auto word = first_leftover();
        if (word && !word->starts_with('-') && !_offers.contains(&chosen())) {
            wrong_usage(fmt::format("no loaded plugin offers the command '{}'", *word),
                        suggest_name(*word, subcommand_names(chosen())) +
                            " `sconce plugins` lists what is loaded.");
        }
    }

    void refuse_leftovers() const {
        const auto word = first_leftover();
        if (!word) {
            return;
        }
        if (!word->starts_with('-')) {
            wrong_usage(fmt::format("the argument '{}' is one too many", *word),
                        help_hint(chosen()));
        }

        std::vector<std::string> flags;
        for (const CLI::App* app = &chosen(); app != nullptr; app = app->get_parent()) {
            for (const CLI::Option* option : app->get_options()) {
                flags.push_back(option->get_name());
            }
        }
        const std::vector<std::string_view> candidates(flags.begin(), flags.end());
        const std::string flag = word->substr(0, word->find('='));
        const std::string_view nearest = nearest_name(flag, candidates);
        wrong_usage(fmt::format("the option '{}' is unknown", flag),
                    nearest.empty() ? help_hint(chosen())
                                    : fmt::format("Did you mean '{}'?", nearest));
    }

    CLI::App _root{"Sconce, a renderer that programs embed. Its plugins bring the commands.",
                   "sconce"};
    std::map<const CLI::App*, Offer> _offers;
};

} // namespace

GlobalOptions read_global_options(const std::vector<std::string>& arguments) {
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    declare_global_options(app);
    try {
        parse(app, arguments);
    } catch (const CLI::ParseError&) {
        // What came before the mistake has been read, and the second pass meets it again.
    }

    const std::vector<std::string> words = app.remaining();
    return {.json = app.count("--json") > 0,
            .trust_project = app.count("--trust-project") > 0,
            .first_word = words.empty() ? "" : words.front(),
            .plugin_paths = app.get_option("--plugin-path")->results(),
            .without = app.get_option("--without")->results()};
}

Request parse_command_line(Context context, std::vector<sconce_command> commands,
                           const std::vector<std::string>& arguments) {
    const auto by_name = [](const sconce_command& a, const sconce_command& b) {
        return words_of(a) < words_of(b);
    };
    std::stable_sort(commands.begin(), commands.end(), by_name);

    Parser parser;
    for (const sconce_command& command : commands) {
        try {
            parser.offer(command);
        } catch (const std::exception& fault) {
            context.warn({.code = "PLG021",
                          .message = fmt::format("the command '{}' is skipped: {}",
                                                 fmt::join(words_of(command), " "), fault.what())});
        }
    }
    return parser.read(arguments);
}

} // namespace sconce::launcher
