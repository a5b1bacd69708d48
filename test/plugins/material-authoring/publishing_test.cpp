#include "support/file_faults.hpp"
#include "workshop.hpp"

#include <sconce/cpp/material_references.hpp>
#include <sconce/cpp/new_file.hpp>

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <unistd.h>

#include <map>

namespace sconce::test {
namespace {

namespace fs = std::filesystem;

struct Publishing : Workshop {
    Picture color = noise("set/a_color.png");

    static std::string
    request(const std::string& parameters = R"("BaseColorMap": "set/a_color.png")") {
        return fmt::format(R"({{"operation": "portable", "destinationDirectory": "out/images",
            "publication": "out/a.material",
            "resource": {{"format": 1, "shader": "mine.glsl", "parameters": {{{}}}}}}})",
                           parameters);
    }

    /// What a process leaves that dies between copying and saving.
    [[nodiscard]] std::string abandoned_folder() const {
        const Outcome outcome =
            launch({"material", "job", files.write("job.json", request()), "--json"});
        std::string folder = parse(outcome.out).at("directory").string();
        REQUIRE(fs::remove(folder + "/committed"));
        return folder;
    }

    void change_journal(const std::string& folder, const std::function<void(Json&)>& change) const {
        Json journal = parse(contents_of(folder + "/staging.json"));
        change(journal);
        files.write(fs::relative(folder, files.path()).string() + "/staging.json",
                    journal.pretty());
    }
};

TEST_CASE_METHOD(Publishing,
                 "a portable material has its own images, and its shader where it was") {
    const Picture other = noise("more/A_COLOR.png");
    files.write("more/A_COLOR.png.meta", R"({"format": 1, "settings": {"filter": "nearest"},
                                             "id": "7c9e6679-7425-40de-944b-e07fc1f90ae7"})");

    const Job job = begin(request(R"("BaseColorMap": {"texture": "set/a_color.png", "uvSet": 1},
        "OcclusionMap": "set\\a_color.png", "NormalMap": "builtin:Noise",
        "EmissiveMap": {"id": "7c9e6679-7425-40de-944b-e07fc1f90ae7", "path": "more/A_COLOR.png"})"));
    REQUIRE(wait_for(job) == Job::State::succeeded);

    const Json result = job.result();
    const std::string uuid = fs::path(result.at("directory").string()).filename();
    CHECK(names_in(files.path("out/images")) == std::vector{uuid});
    CHECK(difference(Picture::load(file_of(result, "BaseColorMap")), color) == 0);
    CHECK(difference(Picture::load(file_of(result, "EmissiveMap")), other) == 0);
    CHECK(parse(contents_of(file_of(result, "EmissiveMap") + ".meta")).dump() ==
          R"({"format": 1, "settings": {"filter": "nearest"}})");
    CHECK(parse(job.material(files.path("out/a.material"))).dump() ==
          parse(fmt::format(R"({{"format": 1, "shader": "../mine.glsl", "parameters": {{
              "BaseColorMap": {{"texture": "images/{0}/a_color.png", "uvSet": 1}},
              "OcclusionMap": "images/{0}/a_color.png", "NormalMap": "builtin:Noise",
              "EmissiveMap": "images/{0}/A_COLOR-2.png"}}}})",
                            uuid))
              .dump());
}

TEST_CASE_METHOD(Publishing, "the inputs that still exist are copied, each once") {
    const Picture rough = noise("set/rough.png");
    noise("set/metal.png");
    const Json prepared = result_of(R"({"operation": "prepareTextures", "maps": [
        {"role": "baseColor", "path": "set/a_color.png"},
        {"role": "roughness", "path": "set/rough.png"},
        {"role": "metallic", "path": "set/metal.png"}]})");
    fs::remove(files.path("set/metal.png"));

    const Json result = result_of(Json::object({{"operation", "portable"},
                                                {"resource", prepared.at("resource")},
                                                {"baseDirectory", prepared.at("directory")},
                                                {"destinationDirectory", files.path("out")}})
                                      .dump());

    std::map<std::string, std::string> paths;
    for (const Json& input : result.at("resource").at("authoring").at("inputs").items()) {
        paths[input.at("role").string()] = input.at("path").string();
    }
    const std::string folder = result.at("directory").string() + '/';
    CHECK(folder + paths.at("baseColor") == file_of(result, "BaseColorMap"));
    CHECK(difference(Picture::load(folder + paths.at("roughness")), rough) == 0);
    CHECK(paths.at("metallic") == files.path("set/metal.png"));
}

TEST_CASE_METHOD(Publishing, "a failure names its file, and leaves no folder that the job made") {
    noise("set/b.png");
    files.write("set/b.png.meta", "<<<<<<< ours");
    const auto [texture, file] = GENERATE(table<std::string, std::string>(
        {{"set/absent.png", "set/absent.png"}, {"set/b.png", "set/b.png.meta"}}));

    CHECK(error_of(request(fmt::format(R"("NormalMap": "{}")", texture))).origin.file ==
          files.path(file));
    CHECK_FALSE(fs::exists(files.path("out")));
}

TEST_CASE_METHOD(Publishing, "a folder that is not retained goes, unless its material was saved") {
    const bool saved = GENERATE(false, true);
    std::string image;
    {
        const TestContext brief;
        Json asked = parse(request());
        asked.set("baseDirectory", files.path());
        const Job job(brief.context(), asked);
        REQUIRE(wait_for(job) == Job::State::succeeded);
        image = file_of(job.result(), "BaseColorMap");
        if (saved) {
            files.write("out/a.material", job.material(files.path("out/a.material")));
        }
    }

    CHECK(fs::exists(image) == saved);
    CHECK(fs::exists(files.path("out")) == saved);
}

TEST_CASE_METHOD(Publishing, "recovery removes a folder that is abandoned") {
    const std::string folder = abandoned_folder();
    SECTION("with no material") {}
    SECTION("with a material that names other images") {
        files.write("out/a.material", R"({"parameters": {"NormalMap": "images/other/a.png"}})");
    }
    SECTION("that a project has imported") {
        files.write(fs::relative(folder, files.path()).string() + "/a_color.png.meta", "{}");
    }

    std::ignore = result_of(request());

    CHECK_FALSE(fs::exists(folder));
}

TEST_CASE_METHOD(Publishing, "recovery keeps a folder where any one condition fails") {
    std::string folder = abandoned_folder();
    const std::string uuid = fs::path(folder).filename();
    const std::string inner = "out/images/" + uuid;
    std::optional<FolderLock> lock;

    SECTION("it has no journal") {
        fs::remove(folder + "/staging.json");
    }
    SECTION("its journal is damaged") {
        files.write(inner + "/staging.json", "{");
    }
    SECTION("its journal has more in it") {
        change_journal(folder, [](Json& journal) { journal.set("note", 1); });
    }
    SECTION("its journal is newer") {
        change_journal(folder, [](Json& journal) { journal.set("format", 2); });
    }
    SECTION("its journal is another folder's") {
        fs::rename(folder, folder + "-copy");
        folder += "-copy";
    }
    SECTION("its journal is a link") {
        fs::rename(folder + "/staging.json", files.path("journal"));
        fs::create_symlink(files.path("journal"), folder + "/staging.json");
    }
    SECTION("its journal names no material") {
        change_journal(folder, [](Json& journal) { journal.set("publication", ""); });
    }
    SECTION("its owner runs") {
        change_journal(folder, [](Json& journal) { journal.find("owner")->set("pid", getpid()); });
    }
    SECTION("its owner is on another machine") {
        change_journal(folder, [](Json& journal) { journal.find("owner")->set("host", "far"); });
    }
    SECTION("its owner, whose number is from another container, holds it") {
        fs::create_directory(folder + "/.held");
        lock.emplace(folder + "/.held", "test");
    }
    SECTION("it is committed") {
        files.write(inner + "/committed", "");
    }
    SECTION("it is a link") {
        fs::rename(folder, files.path(uuid));
        fs::create_directory_symlink(files.path(uuid), folder);
    }
    SECTION("someone has put a file in it") {
        files.write(inner + "/painted.png", "work");
    }
    SECTION("its material does not parse") {
        files.write("out/a.material", "<<<<<<< ours");
    }
    SECTION("its material is a link that leads nowhere") {
        fs::create_symlink("unmounted", files.path("out/a.material"));
    }
    SECTION("its material names it") {
        files.write("out/a.material", fmt::format(R"({{"a": "images\\{}\\a_color.png"}})", uuid));
    }
    SECTION("its material names it by an id") {
        files.write(inner + "/a_color.png.meta",
                    R"({"id": "7c9e6679-7425-40de-944b-e07fc1f90ae7"})");
        files.write("out/a.material", R"({"a": "id:7C9E6679-7425-40DE-944B-E07FC1F90AE7"})");
    }
    SECTION("its material once named it") {
        files.write("out/a.material", fmt::format(R"({{"a": "images/{}/a_color.png"}})", uuid));
        std::ignore = result_of(request());
        fs::remove(files.path("out/a.material"));
    }

    std::ignore = result_of(request());

    CHECK(difference(Picture::load(folder + "/a_color.png"), color) == 0);
}

TEST_CASE_METHOD(Publishing, "recovery follows a folder that has moved with its material") {
    const std::string uuid = fs::path(abandoned_folder()).filename();
    files.write("out/a.material", fmt::format(R"({{"a": "images/{}/a_color.png"}})", uuid));
    fs::rename(files.path("out"), files.path("moved"));

    Json later = parse(request());
    later.set("destinationDirectory", "moved/images");
    std::ignore = result_of(later.dump());

    CHECK(fs::exists(files.path("moved/images/" + uuid + "/a_color.png")));
}

TEST_CASE_METHOD(Publishing, "no fault at any step leaves a material that lacks an image") {
    noise("set/a_rough.png");
    const std::string kind = GENERATE("kill", "fail", "interrupt");
    const std::string material = files.path("out/a.material");
    const std::vector<std::string> command{"material", "from-textures", files.path("set"), "-o",
                                           material};
    const auto check_images = [&] {
        const Json parameters = parse(contents_of(material)).at("parameters");
        const auto image = [&](const char* parameter) {
            return Picture::load(
                files.path("out/" + texture_of_map(parameters.at(parameter)).string()));
        };
        CHECK(difference(image("BaseColorMap"), color) == 0);
        CHECK(image("MetallicRoughnessMap").width == color.width);
    };

    int failures = 0;
    // A Ctrl-C is noticed only between files.
    for (int at = 1;; at += kind == "interrupt" ? 7 : 1) {
        CAPTURE(kind, at);
        fs::remove_all(files.path("out"));
        const std::optional<Outcome> outcome = launch_with({files.path("out"), kind, at}, command);
        if (!outcome) {
            break;
        }

        const bool saved = fs::exists(material);
        failures += saved ? 0 : 1;
        if (kind != "kill") {
            CHECK(outcome->exit_code == (saved ? 0 : 1));
            CHECK((saved || names_in(files.path("out")).empty()));
        }

        Json later = parse(request());
        later.set("destinationDirectory", "out/a.textures");
        std::ignore = result_of(later.dump());
        if (saved) {
            check_images();
        }
        const auto folders = names_in(files.path("out/a.textures"));
        CHECK(std::count_if(folders.begin(), folders.end(), [&](const std::string& name) {
                  return fs::exists(files.path("out/a.textures/" + name + "/staging.json"));
              }) == (saved ? 2 : 1));
    }
    CHECK(failures > 10);
    check_images();
}

} // namespace
} // namespace sconce::test
