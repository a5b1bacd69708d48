#include "dispatcher.hpp"

namespace sconce::tasks {
namespace {

class Plugin {
public:
    explicit Plugin(Context context) : _dispatcher(context) { context.provide(_tasks); }

private:
    Dispatcher _dispatcher;
    sconce_tasks _tasks{.self = &_dispatcher,
                        .run = method<&Dispatcher::run>,
                        .threads = method<&Dispatcher::threads>,
                        .set_scheduler = method<&Dispatcher::set_scheduler>};
};

} // namespace
} // namespace sconce::tasks

SCONCE_PLUGIN(sconce::tasks::Plugin)
