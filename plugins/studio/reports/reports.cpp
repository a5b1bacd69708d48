#include "reports/reports.hpp"

#include "session/session.hpp"
#include "session/workspace.hpp"
#include "ui/widgets.hpp"

#include <sconce/device.h>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sconce::studio {
namespace {

class ProblemsPanel final : public Panel {
public:
    explicit ProblemsPanel(Session& session) : _session(session) {}

    [[nodiscard]] bool can(Action action) const override { return action == Action::search; }
    void perform(Action /*action*/) override { _searches = true; }

    void draw() override {
        draw_toolbar();
        if (std::exchange(_listed, _session.problems().revision()) !=
                _session.problems().revision() ||
            std::exchange(_filter_changed, false)) {
            list();
        }

        begin_body("problems");
        if (_shown.empty()) {
            empty_state(icon::check, _session.problems().list().empty() ? "There are no problems"
                                                                        : "Nothing matches");
        }
        const float height = std::round(px(36));
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(_shown.size()), height + ImGui::GetStyle().ItemSpacing.y);
        while (clipper.Step()) {
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
                draw_row(index, height);
            }
        }
        end_body();
    }

private:
    [[nodiscard]] std::string place_of(const Origin& origin) const {
        const std::string file = _session.relative(origin.file);
        return origin.line > 0 && !file.empty() ? fmt::format("{}:{}", file, origin.line) : file;
    }

    void list() {
        _shown = _session.problems().list();
        std::erase_if(_shown, [&](const Problem& problem) {
            return !(problem.severity == SCONCE_ERROR ? _errors : _warnings) ||
                   !matches(fmt::format("{} {} {} {}", problem.code, problem.message,
                                        place_of(problem.origin), problem.origin.node),
                            _query);
        });
    }

    void draw_toolbar() {
        const Problems& problems = _session.problems();
        const auto toggle = [&](const char* name, const char* icon, size_t count, bool& on) {
            if (button(fmt::format("problems/{}s", name),
                       fmt::format("{} {}{}", count, name, count == 1 ? "" : "s"),
                       {.icon = icon, .tip = "Show or hide them", .on = on && count > 0})) {
                on = !on || count == 0;
                _filter_changed = true;
            }
            ImGui::SameLine();
        };

        begin_toolbar();
        toggle("error", icon::error, problems.errors(), _errors);
        toggle("warning", icon::warning, problems.warnings(), _warnings);
        if (icon_button("problems/clear",
                        {.icon = icon::trash,
                         .tip = "Clear what is past. Problems that still stand are kept."})) {
            _session.problems().forget_all();
        }
        align_right(px(220));
        _filter_changed |=
            search_field("problems/search", _query, px(220), std::exchange(_searches, false));
        end_toolbar();
    }

    void draw_row(int index, float height) {
        const Problem& problem = _shown[index];
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float width = ImGui::GetContentRegionAvail().x;
        ImGui::PushID(index);
        if (ImGui::Selectable("", false, 0, {0, height}) && !problem.origin.file.empty()) {
            _session.workspace().open(problem.origin.file, problem.origin);
        }
        ImGui::PopID();
        name_item(fmt::format("problem/{}", index), problem.code + ' ' + place_of(problem.origin));
        if (ImGui::IsItemHovered()) {
            tooltip(problem.message + "\n\n" + problem.fix);
        }

        const bool error = problem.severity == SCONCE_ERROR;
        draw_elided(corner + px(2, 1), px(24), error ? icon::error : icon::warning,
                    error ? color::error : color::warning);

        const std::string& node = problem.origin.node;
        const std::string place =
            place_of(problem.origin) + (node.empty() ? "" : "  \u203a " + node);
        const float place_width = std::min(ImGui::CalcTextSize(place.c_str()).x, width * 0.4F);
        draw_elided(corner + ImVec2(width - place_width - px(4), px(1)), place_width, place,
                    color::link);
        draw_elided(corner + px(26, 1), width - place_width - px(46), problem.message);

        ImGui::PushFont(font(Font::small));
        draw_elided(corner + px(26, 20), px(60), problem.code, color::faint);
        draw_elided(corner + px(82, 20), width - px(86), problem.fix, color::dim);
        ImGui::PopFont();
    }

    Session& _session;
    std::vector<Problem> _shown;
    uint64_t _listed = 0;
    std::string _query;
    bool _errors = true;
    bool _warnings = true;
    bool _filter_changed = false;
    bool _searches = false;
};

struct Figure {
    const char* name;
    uint32_t sconce_stats::*value;
    const char* meaning;
    bool unwanted = false;
};

struct Figures {
    const char* title;
    std::vector<Figure> figures;
};

const Figures figure_groups[] = {
    {"Drawing",
     {{"Draw calls", &sconce_stats::draw_calls, "Of the scene's geometry"},
      {"Sprites", &sconce_stats::sprites, "Those that were drawn"},
      {"Meshes", &sconce_stats::meshes, "3D instances that were drawn"},
      {"Triangles", &sconce_stats::triangles, "Of all that was drawn"},
      {"Culled", &sconce_stats::culled, "Sprites and meshes out of view"}}},
    {"Batch breaks",
     {{"Material", &sconce_stats::material_breaks, "Batches that ended at another material"},
      {"Texture", &sconce_stats::texture_breaks, "At a texture on another page"},
      {"Clip", &sconce_stats::clip_breaks, "At another clip rectangle"},
      {"Order", &sconce_stats::order_breaks, "At things that were not submitted next"}}},
    {"Light",
     {{"Lights", &sconce_stats::lights, "In view and shining"},
      {"Excluded", &sconce_stats::lights_excluded, "In view, but over the budget", true},
      {"HDR cameras", &sconce_stats::hdr_cameras, "Cameras that drew in half floats"}}},
    {"Shadows",
     {{"Casting", &sconce_stats::shadow_lights, "Lights with shadows"},
      {"Omitted", &sconce_stats::shadows_omitted, "Lights whose shadows did not fit", true},
      {"Faces", &sconce_stats::shadow_faces, "In use. A 2D light's shadow is one."},
      {"Rebuilt", &sconce_stats::shadows_rebuilt, "Faces that the cache did not have"},
      {"Caster draws", &sconce_stats::caster_draws, "Casters in the faces that were rebuilt"}}}};

class ProfilerPanel final : public Panel {
public:
    explicit ProfilerPanel(Session& session) : _session(session) {}

    void draw() override {
        const std::vector<sconce_stats>& frames = _session.recent_stats();
        if (frames.empty()) {
            empty_state(icon::chart, "No scene has been drawn yet",
                        "Open one, or press F5 to play.");
            return;
        }

        begin_body("profiler");
        ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, px(12, 3));
        if (ImGui::BeginTable("figures", 1 + std::size(figure_groups),
                              ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_SizingStretchSame)) {
            ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 2.2F);
            ImGui::TableNextColumn();
            draw_times(frames);
            for (const Figures& group : figure_groups) {
                ImGui::TableNextColumn();
                draw_figures(group, frames.back());
            }
            ImGui::EndTable();
        }
        ImGui::PopStyleVar();
        end_body();
    }

private:
    void draw_times(const std::vector<sconce_stats>& frames) const {
        // The first frame loads and compiles, and would flatten the chart for all the others.
        const auto counted = std::span(frames).subspan(frames.size() > 1 ? 1 : 0);
        const float most = std::ranges::max(counted, {}, &sconce_stats::cpu_ms).cpu_ms;
        label(fmt::format("{:.2f} ms", frames.back().cpu_ms), color::text, Font::title);
        label(frames.size() > 1 ? fmt::format("on the CPU; at most {:.2f} in the chart", most)
                                : "on the CPU, with loading. Press F5 to play.",
              color::dim, Font::small);

        ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(84)});
        const ImVec2 min = ImGui::GetItemRectMin();
        const ImVec2 max = ImGui::GetItemRectMax();
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(min, max, color::canvas, px(4));
        const float pitch = std::max(std::round(px(3)), 2.0F);
        float x = max.x - px(4);
        for (auto frame = counted.rbegin(); frame != counted.rend() && x > min.x + pitch; ++frame) {
            const float height = std::max(frame->cpu_ms / std::max(most, 1.0F) * px(74), 1.0F);
            list.AddRectFilled({x - pitch + 1, max.y - px(4) - height}, {x, max.y - px(4)},
                               frame->cpu_ms > 1000.0F / 60 ? color::error : color::accent);
            x -= pitch;
        }

        const auto& device = _session.context().require<sconce_device>();
        sconce_device_info info;
        check(device.describe(device.self, &info));
        label(info.renderer, color::faint, Font::small);
    }

    static void draw_figures(const Figures& group, const sconce_stats& stats) {
        label(group.title, color::text, Font::bold);
        for (const Figure& figure : group.figures) {
            const uint32_t value = stats.*figure.value;
            const std::string text = std::to_string(value);
            label(figure.name, color::dim);
            tooltip(figure.meaning);
            align_right(ImGui::CalcTextSize(text.c_str()).x);
            label(text, value == 0 ? color::faint : figure.unwanted ? color::warning : color::text);
            name_item(fmt::format("profiler/{}", figure.name), text);
        }
    }

    Session& _session;
};

} // namespace

void add_reports(Session& session) {
    session.workspace().add_panel(
        {"Problems", icon::warning, Dock::bottom, std::make_unique<ProblemsPanel>(session)});
    session.workspace().add_panel(
        {"Profiler", icon::chart, Dock::bottom, std::make_unique<ProfilerPanel>(session)});
}

} // namespace sconce::studio
