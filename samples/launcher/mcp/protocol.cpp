#include "protocol.hpp"

#include <sconce/context.h>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace sconce::launcher::mcp {
namespace {

constexpr std::string_view stateless_version = "2026-07-28";
/// Newest first.
constexpr std::string_view handshake_versions[] = {"2025-11-25", "2025-06-18", "2025-03-26",
                                                   "2024-11-05"};
constexpr std::string_view version_with_batches = "2025-03-26";

constexpr std::string_view version_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";

constexpr int parse_error = -32700;
constexpr int invalid_request = -32600;
constexpr int method_not_found = -32601;
constexpr int invalid_parameters = -32602;
constexpr int internal_error = -32603;
constexpr int unsupported_version = -32022;

constexpr size_t max_batch = 64;
constexpr size_t max_waiting_bytes = size_t{16} << 20;
constexpr size_t bytes_of_any_call = 4096;

constexpr const char* instructions =
    "Sconce's commands. Relative paths start from the project, and tools write only inside it. "
    "Edits by doc_set, doc_add and doc_remove show in render at once, and reach the disk only "
    "with doc_save. Each result has \"ok\" and \"diagnostics\"; explain describes a code.";

/// Thrown to answer with a JSON-RPC error.
struct Refusal {
    int code = 0;
    std::string message;
    Json data;
};

Json error_response(const std::optional<Json>& id, const Refusal& refusal,
                    std::string_view version) {
    Json response = Json::object({{"jsonrpc", "2.0"}});

    // An id that cannot be read is null in JSON-RPC, and left out in the later versions of MCP.
    if (id || (!version.empty() && version != handshake_versions[0])) {
        response.set("id", id.value_or(Json()));
    }

    Json& error =
        response.set("error", Json::object({{"code", refusal.code}, {"message", refusal.message}}));
    if (!refusal.data.is(Json::Type::null)) {
        error.set("data", refusal.data);
    }
    return response;
}

/// A member that is a string or an integer, as ids and progress tokens are.
std::optional<Json> token_of(const Json* object, std::string_view key) {
    if (object == nullptr) {
        return std::nullopt;
    }
    const Json* number = object->find(key, Json::Type::number);
    const bool whole = number != nullptr && number->number() == std::floor(number->number());
    const Json* token = whole ? number : object->find(key, Json::Type::string);
    return token != nullptr ? std::optional(*token) : std::nullopt;
}

Json supported_versions() {
    Json versions = Json::array({std::string(stateless_version)});
    for (const std::string_view version : handshake_versions) {
        versions.items().emplace_back(std::string(version));
    }
    return versions;
}

Json identity() {
    return Json::object({{"name", "sconce"}, {"version", sconce_version()}});
}

Json offer() {
    return Json::object({{"capabilities", Json::object({{"tools", Json::object()}})},
                         {"instructions", instructions}});
}

/// Another server, with other plugins, would answer otherwise.
Json uncached(Json result) {
    result.set("ttlMs", 0);
    result.set("cacheScope", "private");
    return result;
}

/// Whether the request gives its own version. Refuses one that is not served that way.
bool is_stateless(const Json& parameters) {
    const Json* meta = parameters.find("_meta");
    const Json* version = meta != nullptr ? meta->find(version_key, Json::Type::string) : nullptr;
    if (version == nullptr || std::count(std::begin(handshake_versions),
                                         std::end(handshake_versions), version->string()) > 0) {
        return false;
    }

    if (version->string() != stateless_version) {
        throw Refusal{unsupported_version, "This version of the protocol is not supported",
                      Json::object({{"supported", supported_versions()}, {"requested", *version}})};
    }
    if (meta->find(capabilities_key, Json::Type::object) == nullptr) {
        throw Refusal{invalid_parameters, fmt::format("_meta lacks \"{}\"", capabilities_key)};
    }
    return true;
}

} // namespace

void Request::answer(Json result) const {
    if (stateless) {
        result.set("resultType", "complete");
        result.set("_meta", Json::object({{"io.modelcontextprotocol/serverInfo", identity()}}));
    }

    Json response = Json::object({{"jsonrpc", "2.0"}, {"id", id}});
    response.set("result", std::move(result));
    replies->add(std::move(response));
}

void Calls::add(std::unique_ptr<Call> call) {
    std::unique_lock lock(_mutex);
    _changed.wait(lock, [&] { return _bytes < max_waiting_bytes || _ended; });
    _bytes += call->bytes;
    _calls.push_back(std::move(call));
    _changed.notify_all();
}

Call* Calls::find(const Json& id) {
    const auto same = [&](const std::unique_ptr<Call>& call) {
        const Json& other = call->request.id;
        return !call->cancelled && other.type() == id.type() &&
               (id.is(Json::Type::string)
                    ? other.string() == id.string()
                    : other.number() == id.number() && other.dump() == id.dump());
    };
    const auto found = std::find_if(_calls.begin(), _calls.end(), same);
    return found != _calls.end() ? found->get() : nullptr;
}

bool Calls::has(const Json& id) {
    const std::lock_guard lock(_mutex);
    return find(id) != nullptr;
}

void Calls::cancel(const Json& id) {
    const std::lock_guard lock(_mutex);
    if (Call* call = find(id)) {
        call->cancelled = true;
    }
}

void Calls::end() {
    const std::lock_guard lock(_mutex);
    _ended = true;
    _changed.notify_all();
}

Call* Calls::first() {
    std::unique_lock lock(_mutex);
    _changed.wait(lock, [&] { return !_calls.empty() || _ended; });
    return _calls.empty() ? nullptr : _calls.front().get();
}

void Calls::drop_first() {
    // Destroying a call sends its response. By then its id must be free, and the lock too.
    std::unique_ptr<Call> dropped;
    const std::lock_guard lock(_mutex);
    dropped = std::move(_calls.front());
    _calls.pop_front();
    _bytes -= dropped->bytes;
    _changed.notify_all();
}

void Protocol::listen() {
    while (const std::optional<Channel::Line> line = _channel.receive()) {
        try {
            take_line(*line);
        } catch (const Refusal& refusal) {
            _channel.send(error_response({}, refusal, _agreed));
        } catch (const Error& error) {
            _channel.send(error_response({}, {parse_error, error.what()}, _agreed));
        } catch (const std::exception& exception) {
            _channel.send(error_response({}, {internal_error, exception.what()}, _agreed));
        }
    }
}

void Protocol::take_line(const Channel::Line& line) {
    if (line.too_long) {
        throw Refusal{invalid_request, fmt::format("The message is longer than the limit of {} MiB",
                                                   max_message_bytes >> 20)};
    }

    const Json message = Json::parse(line.text, {}, "PLG020");
    const bool batch = message.is(Json::Type::array) && _agreed == version_with_batches;
    if (batch && (message.items().empty() || message.items().size() > max_batch)) {
        throw Refusal{invalid_request, fmt::format("A batch has 1 to {} messages", max_batch)};
    }

    const auto replies = std::make_shared<Replies>(_channel, batch);
    for (const Json& each : batch ? std::span(message.items()) : std::span(&message, 1)) {
        take_message(each, replies);
    }
}

void Protocol::take_message(const Json& message, const std::shared_ptr<Replies>& replies) {
    const std::optional<Json> id = token_of(&message, "id");
    const Json* version = message.find("jsonrpc", Json::Type::string);
    const Json* method = message.find("method", Json::Type::string);
    const Json* parameters = message.find("params", Json::Type::object);

    // Answering a stray response could start an exchange of errors with no end.
    if (method == nullptr && version != nullptr &&
        (message.find("result") != nullptr || message.find("error") != nullptr)) {
        return;
    }

    try {
        if (version == nullptr || version->string() != "2.0" || method == nullptr ||
            (!id && message.find("id") != nullptr)) {
            throw Refusal{invalid_request, R"(A request is an object with "jsonrpc": "2.0", a )"
                                           R"("method", and an "id" that is a string or integer)"};
        }

        if (!id) {
            const std::optional<Json> target = token_of(parameters, "requestId");
            if (target && method->string() == "notifications/cancelled") {
                _calls.cancel(*target);
            }
        } else if (parameters != nullptr) {
            take_request({.id = *id, .replies = replies}, method->string(), *parameters);
        } else if (message.find("params") == nullptr) {
            take_request({.id = *id, .replies = replies}, method->string(), Json::object());
        } else {
            throw Refusal{invalid_parameters, R"("params" must be an object)"};
        }
    } catch (const Refusal& refusal) {
        replies->add(error_response(id, refusal, _agreed));
    }
}

void Protocol::take_request(Request request, const std::string& method, const Json& parameters) {
    if (method == "initialize") {
        request.answer(initialize(parameters));
        return;
    }

    request.stateless = is_stateless(parameters);
    if (method == "ping") {
        request.answer(Json::object());
    } else if (method != "server/discover" && method != "tools/list" && method != "tools/call") {
        throw Refusal{method_not_found, fmt::format("There is no method '{:.100}'", method)};
    } else if (!request.stateless && _agreed.empty()) {
        throw Refusal{invalid_parameters,
                      fmt::format(R"(Give _meta a "{}" of "{}", or send "initialize" first)",
                                  version_key, stateless_version)};
    } else if (method == "server/discover") {
        Json result = uncached(offer());
        result.set("supportedVersions", supported_versions());
        request.answer(std::move(result));
    } else if (method == "tools/list") {
        request.answer(request.stateless ? uncached(list_tools(parameters))
                                         : list_tools(parameters));
    } else {
        queue_call(std::move(request), parameters);
    }
}

Json Protocol::initialize(const Json& parameters) {
    const Json* wanted = parameters.find("protocolVersion", Json::Type::string);
    if (wanted == nullptr) {
        throw Refusal{invalid_parameters, R"("protocolVersion" must be a string)"};
    }
    const auto* found =
        std::find(std::begin(handshake_versions), std::end(handshake_versions), wanted->string());
    _agreed = found != std::end(handshake_versions) ? *found : handshake_versions[0];

    Json result = offer();
    result.set("protocolVersion", std::string(_agreed));
    result.set("serverInfo", identity());
    return result;
}

Json Protocol::list_tools(const Json& parameters) const {
    if (parameters.find("cursor", Json::Type::string) != nullptr) {
        throw Refusal{invalid_parameters, "The list has one page, so no cursor is valid"};
    }

    Json tools = Json::array();
    for (const Tool& tool : _tools) {
        tools.items().push_back(tool.description());
    }
    return Json::object({{"tools", tools}});
}

void Protocol::queue_call(Request request, const Json& parameters) {
    const Json* name = parameters.find("name", Json::Type::string);
    const Json* arguments = parameters.find("arguments", Json::Type::object);
    const Json* given = parameters.find("arguments");
    if (name == nullptr || (given != arguments && !given->is(Json::Type::null))) {
        throw Refusal{invalid_parameters, R"("name" must be a string, and "arguments" an object)"};
    }

    const auto tool = std::find_if(_tools.begin(), _tools.end(),
                                   [&](const Tool& each) { return each.name() == name->string(); });
    if (tool == _tools.end()) {
        throw Refusal{invalid_parameters,
                      fmt::format("There is no tool '{:.128}'", name->string())};
    }
    if (_calls.has(request.id)) {
        throw Refusal{invalid_request, "A call with this id has not been answered yet"};
    }

    auto call = std::make_unique<Call>();
    call->request = std::move(request);
    call->tool = &*tool;
    call->arguments = arguments != nullptr ? *arguments : Json::object();
    call->progress_token = token_of(parameters.find("_meta"), "progressToken");
    call->bytes = bytes_of_any_call + parameters.extent().second - parameters.extent().first;
    _calls.add(std::move(call));
}

} // namespace sconce::launcher::mcp
