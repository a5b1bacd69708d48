#include "tree_limits.hpp"

#include "codes.hpp"

#include <fmt/core.h>
#include <glslang/Include/intermediate.h>

#include <unordered_map>

namespace sconce::shader_compiler {
namespace {

/// The passes after parsing walk the tree by recursion, and take much stack for each level.
constexpr int max_depth = 256;
constexpr uint64_t max_elements = 65536;
/// SPIRV-Cross follows every call anew, and a driver inlines them all.
constexpr size_t max_calls = size_t{1} << 20;
constexpr size_t max_call_depth = 64;

/// Stops counting just past the limit.
uint64_t elements_of(const glslang::TType& type) {
    uint64_t count = type.isStruct() ? 0 : 1;
    for (size_t member = 0; type.isStruct() && member < type.getStruct()->size(); ++member) {
        count += elements_of(*(*type.getStruct())[member].type);
    }
    for (int axis = 0; type.isArray() && axis < type.getArraySizes()->getNumDims(); ++axis) {
        count = std::min(count, max_elements + 1) * type.getArraySizes()->getDimSize(axis);
    }
    return std::min(count, max_elements + 1);
}

class SizeCheck : public glslang::TIntermTraverser {
public:
    explicit SizeCheck(const Listing& listing) : _listing(listing) {}

    bool visitBinary(glslang::TVisit, glslang::TIntermBinary* node) override {
        return check(*node);
    }
    bool visitUnary(glslang::TVisit, glslang::TIntermUnary* node) override { return check(*node); }
    bool visitSelection(glslang::TVisit, glslang::TIntermSelection* node) override {
        return check(*node);
    }
    bool visitAggregate(glslang::TVisit, glslang::TIntermAggregate* node) override {
        return check(*node);
    }
    bool visitLoop(glslang::TVisit, glslang::TIntermLoop* node) override { return check(*node); }

    void visitSymbol(glslang::TIntermSymbol* symbol) override {
        if (elements_of(symbol->getType()) > max_elements) {
            const std::string_view name = symbol->getBasicType() == glslang::EbtBlock
                                              ? symbol->getType().getTypeName()
                                              : symbol->getName();
            refuse("SHD002", _listing.mention_of(std::string(name)).value_or(_listing.domain),
                   fmt::format("'{}' has more elements than the limit of {}", name, max_elements),
                   "Keep large tables in a texture.");
        }
    }

private:
    [[nodiscard]] bool check(const TIntermNode& node) const {
        if (depth > max_depth) {
            refuse("SHD002", _listing.origin_at(node.getLoc().line),
                   fmt::format("operators and blocks nest deeper than the limit of {}", max_depth),
                   "Split the expression or the function.");
        }
        return true;
    }

    const Listing& _listing;
};

class CallCheck : public glslang::TIntermTraverser {
public:
    explicit CallCheck(const Listing& listing) : _listing(listing) {}

    bool visitAggregate(glslang::TVisit, glslang::TIntermAggregate* node) override {
        if (node->getOp() == glslang::EOpFunction) {
            _caller = node->getName();
        } else if (node->getOp() == glslang::EOpFunctionCall) {
            _calls[_caller].push_back(node);
        }
        return true;
    }

    void follow(std::string_view function, size_t level) {
        for (const glslang::TIntermAggregate* call : _calls[function]) {
            if (++_count > max_calls || level > max_call_depth) {
                refuse("SHD002", _listing.origin_at(call->getLoc().line),
                       fmt::format("written out, the calls pass the limit of {}, or of {} levels",
                                   max_calls, max_call_depth),
                       "Use loops in place of functions that call each other many times.");
            }
            follow(call->getName(), level + 1);
        }
    }

private:
    const Listing& _listing;
    std::string_view _caller = "main(";
    std::unordered_map<std::string_view, std::vector<const glslang::TIntermAggregate*>> _calls;
    size_t _count = 0;
};

} // namespace

void check_tree_size(TIntermNode& root, const Listing& listing) {
    SizeCheck check(listing);
    root.traverse(&check);
}

void check_calls(TIntermNode& root, const Listing& listing) {
    CallCheck check(listing);
    root.traverse(&check);
    check.follow("main(", 1);
}

} // namespace sconce::shader_compiler
