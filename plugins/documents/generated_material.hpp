/// A material that a model generates, as `doc` edits it. It has no file: its edits are kept, field
/// by field, in the model's .meta, which is the document.
#pragma once

#include "open_file.hpp"

#include <sconce/cpp/captures.hpp>

namespace sconce::documents {

class GeneratedMaterial {
public:
    /// Nothing unless `name` is as "car.glb#material/Paint". Fails for any other sub-asset.
    static std::optional<GeneratedMaterial> named(Context context, const std::string& name);

    [[nodiscard]] const std::string& model() const { return _model; }
    [[nodiscard]] std::string meta_path() const { return _model + ".meta"; }

    /// With its edits, saved or not.
    [[nodiscard]] Json get(const std::string& pointer) const;
    /// Gives the edits of the .meta that have the same effect. Fails where it would add a fault.
    [[nodiscard]] std::vector<Edit> translate(const Edit& edit, const OpenFile& meta,
                                              Captures& captures) const;

private:
    GeneratedMaterial(Context context, std::string model, std::string part)
        : _context(context), _model(std::move(model)), _part(std::move(part)) {}

    [[nodiscard]] std::string text() const;
    void check_change(const std::string& before, const std::string& after,
                      Captures& captures) const;

    Context _context;
    std::string _model;
    std::string _part;
};

} // namespace sconce::documents
