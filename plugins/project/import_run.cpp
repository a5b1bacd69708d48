#include "import_run.hpp"

#include "meta_file.hpp"
#include "survey.hpp"

#include <sconce/cpp/records.hpp>
#include <sconce/cpp/uuids.hpp>

#include <utility>

namespace sconce::project {
namespace {

/// Sub-assets whose ids are another file's, as a copy's are, get their own.
std::vector<SubAsset> own_sub_assets(const Inventory& inventory, const Source& source) {
    std::vector<SubAsset> parts = source.meta.sub_assets;
    for (SubAsset& part : parts) {
        const Source* owner = inventory.with_id(part.id).source;
        part.id = owner == nullptr || owner == &source ? part.id : new_uuid();
    }
    return parts;
}

class ImportRun {
public:
    ImportRun(const Workshop& shop, const ImportOptions& options)
        : _shop(shop), _inventory(shop.inventory), _options(options) {}

    ImportOutcome run() {
        _shop.cache.load(_inventory);
        Survey found = survey(_shop, [&](const Source& source) { return is_forced(source); });
        _outcome.problems = std::move(found.problems);
        _outcome.cooked.insert(found.changed.begin(), found.changed.end());
        _shop.crew.expect(static_cast<size_t>(
            std::count_if(found.changed.begin(), found.changed.end(),
                          [](const Source* source) { return is_cookable(*source); })));

        try {
            reset_edits();
            cook_all();
        } catch (const Error&) {
            // What has been cooked need not be cooked again.
            save();
            throw;
        }
        drop_unwanted();
        _inventory.index_offers();
        save();
        return std::move(_outcome);
    }

private:
    struct Job {
        Source* source = nullptr;
        Form form;
    };

    static bool is_cookable(const Source& source) {
        return !source.kind.empty() && !source.is_unreadable();
    }
    static bool is_new(const Source& source) {
        return !source.is_group() && !source.id.empty() && source.id != source.meta.id &&
               !has_error(source.meta.seen.problems);
    }
    [[nodiscard]] bool is_forced(const Source& source) const {
        return _options.full && (_options.only.empty() || _options.only == source.path);
    }

    void reset_edits() {
        if (!_options.reset_edits) {
            return;
        }

        const std::string& chosen = *_options.reset_edits;
        std::vector<MetaEdit> edits;
        for (auto& [path, source] : _inventory.sources) {
            const bool within = chosen.empty() || path == chosen || path.starts_with(chosen + '/');
            if (within && source.meta.has_edits && is_cookable(source)) {
                edits.push_back({.source = &source,
                                 .change = {.sub_assets = own_sub_assets(_inventory, source),
                                            .drops_edits = true}});
            }
        }
        write(edits);
    }

    /// A texture's role is guessed from its uses, so what may use it is cooked first.
    void cook_all() {
        for (auto& [path, source] : _inventory.sources) {
            for (Product& product : source.products) {
                product.wanted = source.is_unreadable();
            }
        }
        for (auto& [path, source] : _inventory.sources) {
            if (!source.only_if_asked && !source.is_group() && !_shop.kitchen.guesses(source)) {
                want(source, {});
            }
        }
        cook_wanted();

        settle_new_sources();
        _settled = true;
        for (auto& [path, source] : _inventory.sources) {
            if (!source.only_if_asked && !source.is_group()) {
                want(source, {});
            }
        }
        for (const Job& job : _put_off) {
            want(*job.source, job.form);
        }
        cook_wanted();

        form_groups();
        cook_wanted();
        settle_sub_assets();
        settle_doubts(_shop);
    }

    void want(Source& source, const Form& asked) {
        if (!is_cookable(source)) {
            return;
        }
        if (!_settled && _shop.kitchen.guesses(source)) {
            _put_off.push_back({&source, asked});
            return;
        }

        const Form form = source.form_for(asked);
        Product* product = source.find(form);
        if (product == nullptr) {
            product = &source.products.emplace_back(Product{.form = form});
        }
        if (!std::exchange(product->wanted, true)) {
            _wanted.push_back({&source, form});
        }
    }

    [[nodiscard]] bool is_cached(const Source& source, Product& product) const {
        if (is_forced(source) || !_shop.kitchen.is_fresh(source, product)) {
            return false;
        }
        return has_error(product.problems) ? _options.quiet
                                           : _shop.cache.is_intact(product.artifact);
    }

    /// Also what they use, and so on.
    void cook_wanted() {
        while (!_wanted.empty()) {
            const std::vector<Job> wave = std::exchange(_wanted, {});
            cook_stale(wave);
            for (const Job& job : wave) {
                // A copy, since a source may use another form of itself.
                const std::vector<Use> uses = job.source->find(job.form)->contents.uses;
                for (const Use& use : uses) {
                    if (Source* target = target_of(use)) {
                        want(*target, use.form);
                    }
                }
            }
        }
    }

    Source* target_of(const Use& use) {
        const Source* source = _inventory.resolve(use.reference, use.holder).source;
        const bool fits = source != nullptr && source->kind == use.kind && !source->is_group();
        return fits ? _inventory.find(source->path) : nullptr;
    }

    void cook_stale(const std::vector<Job>& wave) {
        std::vector<uint8_t> cached(wave.size());
        _shop.crew.run(wave.size(), [&](size_t index) {
            Source& source = *wave[index].source;
            cached[index] = is_cached(source, *source.find(wave[index].form)) ? 1 : 0;
        });

        std::vector<Job> jobs;
        for (size_t index = 0; index < wave.size(); ++index) {
            if (cached[index] == 0) {
                jobs.push_back(wave[index]);
                _outcome.cooked.insert(wave[index].source);
            }
        }

        // The largest go first, so that no worker is left alone with one at the end.
        std::stable_sort(jobs.begin(), jobs.end(), [](const Job& one, const Job& other) {
            return one.source->seen.stamp.size > other.source->seen.stamp.size;
        });
        _shop.crew.run_steps(jobs.size(), [&](size_t index) {
            cook(*jobs[index].source, *jobs[index].source->find(jobs[index].form));
        });
    }

    void cook(const Source& source, Product& product) const {
        Cache::Deposit deposit(_shop.cache);
        if (_shop.kitchen.cook(source, product, deposit.writer())) {
            _shop.captures.collect(product.problems, [&] { product.artifact = deposit.finish(); });
        }
    }

    /// Each source's first use, in scenes, materials and models and then in others' settings.
    std::map<const Source*, Form> first_roles() {
        std::map<const Source*, Form> roles;
        for (const Job& job : _put_off) {
            roles.try_emplace(job.source, job.form);
        }

        std::vector<const Source*> namers;
        for (const auto& [path, source] : _inventory.sources) {
            const Product* product = source.find({});
            if (is_cookable(source) && _shop.kitchen.guesses(source) && source.meta.has_settings &&
                (product == nullptr || !_shop.kitchen.is_fresh(source, *product))) {
                namers.push_back(&source);
            }
        }
        std::vector<std::vector<Use>> uses(namers.size());
        _shop.crew.run(namers.size(), [&](size_t index) {
            uses[index] = _shop.kitchen.guess(*namers[index], std::nullopt).uses;
        });
        uses.push_back(_shop.kitchen.uses_of_drafts());
        for (const std::vector<Use>& of_one : uses) {
            for (const Use& use : of_one) {
                roles.try_emplace(target_of(use), use.form);
            }
        }
        return roles;
    }

    void settle_new_sources() {
        std::vector<MetaEdit> edits;
        for (auto& [path, source] : _inventory.sources) {
            if (is_new(source)) {
                edits.push_back(
                    {.source = &source, .change = {own_sub_assets(_inventory, source)}});
            }
        }
        if (edits.empty()) {
            return;
        }

        const std::map<const Source*, Form> roles = first_roles();
        _shop.crew.run(edits.size(), [&](size_t index) {
            MetaEdit& edit = edits[index];
            if (edit.source->meta.id.empty() && _shop.kitchen.guesses(*edit.source)) {
                const auto role = roles.find(edit.source);
                Kitchen::Guess guess = _shop.kitchen.guess(
                    *edit.source, role != roles.end() ? std::optional(role->second) : std::nullopt);
                edit.change.guessed = std::move(guess.settings);

                // Settings are guessed only with the first id, so that has to wait for them.
                edit.problems = std::move(guess.faults);
            }
        });
        write(edits);
    }

    void settle_sub_assets() {
        std::vector<MetaEdit> edits;
        for (auto& [path, source] : _inventory.sources) {
            const Product* product = source.find({});
            if (product == nullptr || !product->wanted || !product->artifact.exists() ||
                !is_cookable(source) || source.is_group() || is_new(source)) {
                continue;
            }
            std::vector<SubAsset> parts =
                carry_ids(own_sub_assets(_inventory, source), product->contents.parts);
            const std::string& memory = product->contents.memory;
            if (parts != source.meta.sub_assets || memory != source.meta.memory) {
                edits.push_back({.source = &source, .change = {std::move(parts), memory}});
            }
        }
        write(edits);
    }

    void write(std::vector<MetaEdit>& edits) {
        write_metas(_shop, edits);
        for (MetaEdit& edit : edits) {
            if (!edit.problems.empty()) {
                _outcome.unsaved[edit.source] = std::move(edit.problems);
            }
        }
    }

    void form_groups() {
        struct Forming {
            GroupName name;
            std::map<std::string, std::pair<const Source*, const Product*>> members; ///< By id.
        };
        std::map<std::string, Forming> groups;
        for (const auto& [path, source] : _inventory.sources) {
            for (const Product& product : source.products) {
                if (!product.wanted || !is_cookable(source) || has_error(product.problems)) {
                    continue;
                }
                for (const GroupName& name : product.contents.groups) {
                    Forming& group = groups.try_emplace(name.path(), Forming{name}).first->second;
                    group.members.try_emplace(source.id, &source, &product);
                }
            }
        }

        std::erase_if(_inventory.sources, [&](const auto& entry) {
            return entry.second.is_group() && !groups.contains(entry.first);
        });
        for (const auto& [path, forming] : groups) {
            Source& group = _inventory.sources[path];
            group = {.path = path,
                     .id = forming.name.id(),
                     .kind = forming.name.kind,
                     .products = std::move(group.products),
                     .group_name = forming.name.name};

            RecordWriter keys;
            for (const auto& [id, member] : forming.members) {
                group.members.push_back({member.first->path, member.second->form.role});
                keys(member.second->key);
            }
            group.seen.digest = keys.digest();
            want(group, {});
        }
        _inventory.index_ids();
    }

    void drop_unwanted() {
        for (auto& [path, source] : _inventory.sources) {
            std::erase_if(source.products, [](const Product& product) { return !product.wanted; });
            std::sort(
                source.products.begin(), source.products.end(),
                [](const Product& one, const Product& other) { return one.form < other.form; });
        }
    }

    void save() {
        _shop.captures.collect(_outcome.problems, [&] {
            if (_shop.cache.save(_inventory)) {
                _shop.cache.sweep(_inventory);
            }
        });
    }

    const Workshop& _shop;
    Inventory& _inventory;
    const ImportOptions& _options;
    ImportOutcome _outcome;
    bool _settled = false; ///< New sources have their settings.
    std::vector<Job> _wanted;
    std::vector<Job> _put_off; ///< Until then.
};

} // namespace

ImportOutcome run_import(const Workshop& shop, const ImportOptions& options) {
    return ImportRun(shop, options).run();
}

} // namespace sconce::project
