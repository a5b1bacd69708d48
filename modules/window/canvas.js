// The browser's half of canvas_window.cpp, as an Emscripten library. The minifier of Emscripten
// 3.1.6 breaks `for...of` and destructuring, so there is none.
mergeInto(LibraryManager.library, {
  $sconceCanvas: { element: null, handle: 0, epoch: 0, events: [], listening: null },

  // From a KeyboardEvent's `code` to the numbers of sconce/windows.h, or to 0.
  $sconceKey: function (code) {
    const runs = [
      [256, "Escape Enter Tab Backspace Insert Delete ArrowRight ArrowLeft ArrowDown ArrowUp " +
            "PageUp PageDown Home End"],
      [280, "CapsLock ScrollLock NumLock PrintScreen Pause"],
      [330, "NumpadDecimal NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter " +
            "NumpadEqual"],
      [340, "ShiftLeft ControlLeft AltLeft MetaLeft ShiftRight ControlRight AltRight MetaRight " +
            "ContextMenu"],
      [32, "Space"], [39, "Quote"], [44, "Comma Minus Period Slash"], [59, "Semicolon"],
      [61, "Equal"], [91, "BracketLeft Backslash BracketRight"], [96, "Backquote"],
    ];
    const run = runs.find((each) => each[1].split(" ").includes(code));
    if (run) return run[0] + run[1].split(" ").indexOf(code);
    if (/^(Key[A-Z]|Digit\d)$/.test(code)) return code.charCodeAt(code.length - 1);
    if (/^Numpad\d$/.test(code)) return 320 + Number(code.slice(6));
    return /^F\d+$/.test(code) ? 289 + Number(code.slice(1)) : 0;
  },

  $sconceListen__deps: ["$sconceCanvas", "$sconceKey", "$GL"],
  $sconceListen: function (canvas, signal) {
    const POINTER = 2, BUTTON = 3, SCROLL = 4, KEY = 5, TEXT = 6, FOCUS = 7, LEAVE = 8, REDRAW = 9;
    const on = (name, listener) => canvas.addEventListener(name, listener, { signal, passive: false });
    const push = (from, event) => {
      const events = sconceCanvas.events;
      const last = events[events.length - 1];
      if (last && last.type === POINTER && event.type === POINTER) events.pop();
      event.modifiers = from.shiftKey | from.ctrlKey << 1 | from.altKey << 2 | from.metaKey << 3;
      events.push(event);
    };

    // No release comes for a key that is held as the focus goes.
    const held = new Map();
    const release = (from, code) => {
      if (held.has(code)) push(from, { type: KEY, code, symbol: held.get(code) });
      held.delete(code);
    };
    on("keydown", (event) => {
      const code = sconceKey(event.code);
      const shortcut = (event.ctrlKey || event.metaKey || event.altKey) &&
                       !event.getModifierState("AltGraph");
      if (code && !event.repeat) {
        const displaced = code >= 65 && code <= 90 && /^[ -~]$/.test(event.key);
        const symbol = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase().charCodeAt(0)
                                                  : displaced ? 0 : code;
        held.set(code, symbol);
        push(event, { type: KEY, code, pressed: 1, symbol });
      }
      if (!shortcut && Array.from(event.key).length === 1) {
        push(event, { type: TEXT, code: event.key.codePointAt(0) });
      }
      // The browser keeps its shortcuts and the way out of the canvas, and does not scroll.
      if (!shortcut && !/^(F\d+|Tab|Escape)$/.test(event.code)) event.preventDefault();
    });
    on("keyup", (event) => release(event, sconceKey(event.code)));
    on("focus", (event) => push(event, { type: FOCUS, pressed: 1 }));
    on("blur", (event) => {
      Array.from(held.keys()).forEach((code) => release(event, code));
      push(event, { type: FOCUS });
    });

    // A second button that is pressed while one is held comes as a move.
    let buttons = 0;
    ["pointerdown", "pointermove", "pointerup", "pointercancel"].forEach((name) => {
      on(name, (event) => {
        if (!event.isPrimary) return;
        if (name === "pointerdown") canvas.setPointerCapture(event.pointerId);
        const x = event.offsetX * canvas.width / canvas.clientWidth;
        const y = event.offsetY * canvas.height / canvas.clientHeight;
        push(event, { type: POINTER, x, y });
        for (let code = 0; code < 3; ++code) {
          const pressed = event.buttons >> code & 1;
          if (pressed !== (buttons >> code & 1)) push(event, { type: BUTTON, code, pressed, x, y });
        }
        buttons = event.buttons;
      });
    });
    on("pointerleave", (event) => push(event, { type: LEAVE }));
    on("contextmenu", (event) => event.preventDefault());
    on("wheel", (event) => {
      const notch = [-100, -3, -1][event.deltaMode]; // In pixels, lines or pages.
      push(event, { type: SCROLL, x: event.deltaX / notch, y: event.deltaY / notch });
      event.preventDefault();
    });

    // Without preventDefault(), the browser never gives the context back.
    on("webglcontextlost", (event) => event.preventDefault());
    on("webglcontextrestored", (event) => {
      const context = GL.getContext(sconceCanvas.handle);
      context.initExtensionsDone = false;
      GL.initExtensions(context);
      ++sconceCanvas.epoch;
      push(event, { type: REDRAW });
    });
  },

  sconce_canvas_open__deps: ["$sconceCanvas", "$sconceListen", "$GL"],
  sconce_canvas_open: function () {
    const canvas = Module["canvas"] || document.querySelector("canvas");
    const handle = canvas && !sconceCanvas.handle && GL.createContext(canvas, {
      majorVersion: 2, alpha: false, depth: false, stencil: false, antialias: false,
      powerPreference: "high-performance", enableExtensionsByDefault: true,
    });
    if (!handle) return 0;

    GL.makeContextCurrent(handle);
    Object.assign(sconceCanvas, { element: canvas, handle, events: [] });
    sconceCanvas.listening = new AbortController();
    sconceListen(canvas, sconceCanvas.listening.signal);
    return ++sconceCanvas.epoch;
  },

  sconce_canvas_close__deps: ["$sconceCanvas", "$GL"],
  sconce_canvas_close: function () {
    sconceCanvas.listening.abort();
    GL.deleteContext(sconceCanvas.handle);
    sconceCanvas.handle = 0;
  },

  sconce_canvas_epoch__deps: ["$sconceCanvas", "$GL"],
  sconce_canvas_epoch: function () {
    return GL.getContext(sconceCanvas.handle).GLctx.isContextLost() ? 0 : sconceCanvas.epoch;
  },

  sconce_canvas_fit__deps: ["$sconceCanvas", "$GL"],
  sconce_canvas_fit: function (width, height) {
    const canvas = sconceCanvas.element;
    const box = canvas.getBoundingClientRect();
    const pixels = (from, to) => Math.round(to * devicePixelRatio) - Math.round(from * devicePixelRatio);
    const wanted = [pixels(box.left, box.right), pixels(box.top, box.bottom)];
    const shown = wanted[0] > 0 && wanted[1] > 0;
    if (shown && (canvas.width !== wanted[0] || canvas.height !== wanted[1])) {
      canvas.width = wanted[0];
      canvas.height = wanted[1];
    }

    // The browser may give less than was asked for.
    const gl = GL.getContext(sconceCanvas.handle).GLctx;
    HEAPU32[width >> 2] = shown ? gl.drawingBufferWidth : 0;
    HEAPU32[height >> 2] = shown ? gl.drawingBufferHeight : 0;
  },

  // Fills in a sconce_event, from its second field on.
  sconce_canvas_next_event__deps: ["$sconceCanvas"],
  sconce_canvas_next_event: function (out) {
    const event = sconceCanvas.events.shift() || {};
    ["type", "code", "pressed", "x", "y", "modifiers", "symbol"].forEach((field, index) => {
      const heap = field === "x" || field === "y" ? HEAPF32 : HEAPU32;
      heap[(out >> 2) + 1 + index] = event[field] || 0;
    });
  },

  sconce_canvas_pixel_ratio: function () {
    return devicePixelRatio;
  },

  sconce_canvas_set_title: function (title) {
    document.title = UTF8ToString(title);
  },

  sconce_canvas_set_cursor__deps: ["$sconceCanvas"],
  sconce_canvas_set_cursor: function (name) {
    sconceCanvas.element.style.cursor = UTF8ToString(name);
  },
});
