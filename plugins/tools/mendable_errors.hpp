#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/plugin.hpp>
#include <sconce/interceptors.h>

#include <map>
#include <thread>

namespace sconce::tools {

/// While a scene is viewed, turns each error in a file into a lasting state, which ends when that
/// file or a scene is reloaded. A reloaded scene reports again the errors that it still has.
class MendableErrors : public Provider {
public:
    explicit MendableErrors(Context context);

    class Viewing {
    public:
        Viewing(MendableErrors& errors, std::string input);
        Viewing(const Viewing&) = delete;
        Viewing& operator=(const Viewing&) = delete;
        ~Viewing();

    private:
        MendableErrors& _errors;
    };

private:
    static uint32_t take(void* self, const sconce_diagnostic* diagnostic);
    void prepare(sconce_asset asset, const sconce_asset_info* next);
    void commit();
    void discard();

    std::thread::id _thread = std::this_thread::get_id();
    std::string _input; ///< Empty unless a scene is being viewed.
    std::string _reloading;
    std::map<std::string, std::string> _files; ///< Of the standing errors, by their keys.
    sconce_interceptor _interceptor;
    sconce_reloader _reloader;
};

} // namespace sconce::tools
