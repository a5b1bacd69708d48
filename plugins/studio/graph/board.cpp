#include "graph/board.hpp"

#include "session/session.hpp"

#include <sconce/cpp/writer.hpp>

#include <cmath>

namespace sconce::studio::graph {
namespace {

constexpr float least_zoom = 0.1F;
constexpr float least_comment_width = 80;

Json review_of(const sconce_graphs& graphs, const std::string& text, const std::string& path) {
    const sconce_origin origin{.file = path.c_str()};
    std::string review;
    check(graphs.review(graphs.self, text.c_str(), &origin, append_to(review)));
    return Json::parse(review, {}, "PLG010");
}

} // namespace

ImVec2 Lens::to_screen(ImVec2 point) const {
    const ImVec2 pixel = window.min + (point - corner) * scale();
    return {std::round(pixel.x), std::round(pixel.y)};
}

void Lens::zoom_at(ImVec2 pixel, float factor) {
    const ImVec2 point = to_diagram(pixel);
    zoom = std::clamp(zoom * factor, least_zoom, 1.0F);
    corner = point - (pixel - window.min) / scale();
}

void Lens::fit(const Box& box, const Box& part, float least) {
    const Box padded = box.grown(24);
    const ImVec2 size = padded.max - padded.min;
    const ImVec2 room = part.max - part.min;
    zoom = std::clamp(std::min(room.x / px(size.x), room.y / px(size.y)),
                      std::max(least, least_zoom), 1.0F);

    const ImVec2 spare = room / scale() - size;
    corner = padded.min - (part.min - window.min) / scale() -
             ImVec2(std::min(spare.x / 2, spare.x), std::max(spare.y / 2, 0.0F));
}

Board::Board(Session& owner, const std::string& path)
    : session(owner), document(owner.documents().open(path)),
      graphs(owner.context().require<sconce_graphs>()) {
    std::string text;
    check(graphs.catalogue(graphs.self, append_to(text)));
    catalogue = read_catalogue(Json::parse(text, {}, "PLG010"));
}

std::optional<Diagram> Board::read(const std::string& text, Outcome& outcome) const {
    std::optional<Diagram> result;
    outcome = session.attempt([&] {
        const Json review = review_of(graphs, text, document.path());
        result = Diagram::read(Json::parse(text, {.file = document.path()}, "GRF001"), review,
                               catalogue);
    });
    return result;
}

bool Board::follow() {
    if (std::exchange(_revision, document.revision()) == document.revision()) {
        return false;
    }

    diagram = read(document.text(), reading).value_or(Diagram());
    if (!works()) {
        session.problems().replace("document " + document.path(), document.validate().problems);
    }
    std::erase_if(chosen.nodes, [&](const std::string& id) { return !diagram.find(id); });
    std::erase_if(chosen.comments, [&](size_t index) { return index >= diagram.comments.size(); });
    return true;
}

bool Board::works() const {
    const auto blocks = [](const Fault& fault) { return fault.blocks; };
    return reading && std::none_of(diagram.faults.begin(), diagram.faults.end(), blocks);
}

void Board::commit(const Changes& changes) {
    // Changes name things by their places, which hold only in the text that was read.
    if (const std::vector<Edit> edits = changes.edits(); !edits.empty() && current()) {
        document.sketch(edits);
    }
    session.request_frame();
}

std::optional<Fault> Board::objection(const Changes& changes) const {
    std::vector<Fault> faults;
    session.attempt(
        [&] { faults = read_faults(review_of(graphs, changes.file().dump(), document.path())); });

    for (const Fault& fault : faults) {
        const auto same = [&](const Fault& old) { return old.message == fault.message; };
        if (fault.code != "GRF004" &&
            std::none_of(diagram.faults.begin(), diagram.faults.end(), same)) {
            return fault;
        }
    }
    return std::nullopt;
}

Box Board::box_of(size_t node) const {
    const Box box = diagram.nodes[node].box();
    return pull.moved.nodes.contains(diagram.nodes[node].id)
               ? Box{box.min + pull.offset, box.max + pull.offset}
               : box;
}

Box Board::box_of_comment(size_t index) const {
    Box box = diagram.comments[index].box();
    if (pull.moved.comments.contains(index)) {
        box = {box.min + pull.offset, box.max + pull.offset};
    } else if (pull.resized == index) {
        box.max = box.max + pull.offset;
    }
    box.max = {std::max(box.max.x, box.min.x + least_comment_width),
               std::max(box.max.y, box.min.y + 2 * title_height)};
    return box;
}

ImVec2 Board::point_of(Pin pin) const {
    const Node& node = diagram.nodes[pin.node];
    return box_of(pin.node).min + (pin.output ? ImVec2(node_width, node.output_y(pin.index))
                                              : ImVec2(0, node.input_y(pin.index)));
}

} // namespace sconce::studio::graph
