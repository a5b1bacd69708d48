// Loads the player and the game, runs the frames, and tells of what goes wrong.
// <body data-state> is "loading", "running", "lost" or "failed".
"use strict";

(() => {
  const element = (id) => document.getElementById(id);
  const canvas = element("canvas");
  const page = document.body.dataset;
  let diagnostics = [];

  function show(state, message = "", details = "") {
    page.state = state;
    element("notice").hidden = state === "running";
    element("progress").hidden = state === "failed";
    element("message").textContent = message;
    element("details").textContent = details;
  }

  function note(line) {
    console.error(line);
    diagnostics = [...diagnostics.slice(-11), line];
  }

  function fail(error) {
    console.error(error);
    const message = page.state === "loading" ? "The game cannot start." : "The game has stopped.";
    show("failed", message, error.message);
  }

  // Bytes are counted as they arrive, since a server that compresses gives no true length.
  let received = 0;
  async function download(name) {
    const response = await fetch(`${name}?${page.version}`).catch((error) => {
      throw new Error(`${name}: ${error.message}`);
    });
    if (!response.ok) {
      throw new Error(`${name}: the server answers ${response.status} ${response.statusText}`);
    }

    const counter = new TransformStream({
      transform(piece, next) {
        received += piece.length;
        element("progress").value = received / page.bytes;
        next.enqueue(piece);
      },
    });
    return new Response(response.body.pipeThrough(counter)).arrayBuffer();
  }

  async function load() {
    if (location.protocol === "file:") {
      throw new Error("It needs a web server. To try it, run this in its folder:\n" +
                      "python3 -m http.server --bind 127.0.0.1");
    }
    if (typeof createPlayer === "undefined") {
      throw new Error("player.js could not be loaded.");
    }
    if (typeof WebAssembly === "undefined") {
      throw new Error("This browser has no WebAssembly, or has it switched off.");
    }

    const files = ["game.json", "game.pack"];
    const [player, ...contents] = await Promise.all([
      download("player.wasm").then((wasmBinary) => createPlayer({ wasmBinary, printErr: note })),
      ...files.map(download),
    ]);

    files.forEach((name, index) => {
      player.FS.writeFile(name, new Uint8Array(contents[index]), { canOwn: true });
    });
    if (!player._player_start()) {
      throw new Error(diagnostics.join("\n"));
    }
    // The player has its own copy now.
    files.forEach((name) => player.FS.unlink(name));
    return player;
  }

  function run(player) {
    const gl = canvas.getContext("webgl2");
    function frame(milliseconds) {
      try {
        const drawn = player._player_frame(milliseconds / 1000);
        const state = gl.isContextLost() ? "lost" : "running";
        if (!drawn && state === "running") {
          throw new Error(diagnostics.join("\n"));
        }
        if (state !== page.state) {
          show(state, state === "lost" ? "Waiting for the graphics to come back…" : "");
        }
        requestAnimationFrame(frame);
      } catch (error) {
        fail(error);
      }
    }

    canvas.focus({ preventScroll: true });
    requestAnimationFrame(frame);
  }

  load().then(run).catch(fail);
})();
