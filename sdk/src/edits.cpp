#include <sconce/cpp/edits.hpp>

#include <algorithm>

namespace sconce {
namespace {

bool has_fields(const Json* value) {
    return value != nullptr && value->is(Json::Type::object) && value->find("id") == nullptr &&
           value->find("path") == nullptr;
}

bool has_id(const Json& holder, const std::string& id) {
    const Json* written = holder.find("id");
    return written != nullptr && written->string() == id;
}

} // namespace

const Json* find_edit(const Json& meta, const std::string& name, const std::string& id) {
    const Json* settings = meta.find("settings");
    const Json* edits = settings != nullptr ? settings->find("edits") : nullptr;
    if (edits == nullptr) {
        return nullptr;
    }
    for (const Json& edit : edits->members()) {
        if (has_id(edit, id)) {
            return &edit;
        }
    }

    // A copy of a model has its original's edits, and ids of its own.
    const Json* named = edits->find(name);
    const Json* owner = named != nullptr ? named->find("id") : nullptr;
    const Json* parts = meta.find("subAssets");
    const bool taken = owner != nullptr && parts != nullptr &&
                       std::any_of(parts->items().begin(), parts->items().end(),
                                   [&](const Json& part) { return has_id(part, owner->string()); });
    return taken ? nullptr : named;
}

void apply_patch(Json& target, const Json& patch) {
    for (const Json& field : patch.members()) {
        if (field.is(Json::Type::null)) {
            target.erase(field.key());
        } else if (has_fields(&field)) {
            Json* inner = target.find(field.key());
            apply_patch(has_fields(inner) ? *inner : target.set(field.key(), Json::object()),
                        field);
        } else {
            target.set(field.key(), field);
        }
    }
}

void extend_patch(Json& patch, const Json& before, const Json& after) {
    for (const Json& field : before.members()) {
        if (after.find(field.key()) == nullptr) {
            patch.set(field.key(), Json());
        }
    }

    for (const Json& field : after.members()) {
        const Json* old = before.find(field.key());
        if (old != nullptr && old->dump() == field.dump()) {
            continue;
        }
        if (old != nullptr && has_fields(old) && has_fields(&field)) {
            Json* inner = patch.find(field.key());
            extend_patch(has_fields(inner) ? *inner : patch.set(field.key(), Json::object()), *old,
                         field);
        } else {
            patch.set(field.key(), field);
        }
    }
}

} // namespace sconce
