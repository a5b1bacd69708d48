#pragma once

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/draw_queue.h>
#include <sconce/light_reports.h>

namespace sconce {

/// The `light_reports` table of a plugin that chooses among lights.
class LightLog : public Provider {
public:
    using Reports = std::vector<sconce_light_report>;

    explicit LightLog(Context context) : Provider(context) { context.contribute(_table); }

    /// Where a camera's reports go, or null for a view that nobody watches. Call it once for each
    /// camera.
    Reports* open(const sconce_open_view& view) {
        Reports* reports = _views.find(view.view);
        if (reports != nullptr && view.camera_index == 0) {
            reports->clear();
        }
        return reports;
    }

    void forget(sconce_view view) { _views.erase(view); }

private:
    void watch(sconce_view view) {
        const auto& views = context().require<sconce_views>();
        uint32_t width = 0;
        uint32_t height = 0;
        check(views.pixel_size(views.self, view, &width, &height));
        _views.obtain(view);
    }

    void list(sconce_view view, sconce_writer out) const {
        if (const Reports* reports = _views.find(view); reports != nullptr && !reports->empty()) {
            write(out, std::span(reinterpret_cast<const uint8_t*>(reports->data()),
                                 reports->size() * sizeof(sconce_light_report)));
        }
    }

    SideTable<sconce_view, Reports> _views;
    sconce_light_reports _table{
        .self = this, .watch = method<&LightLog::watch>, .list = method<&LightLog::list>};
};

} // namespace sconce
