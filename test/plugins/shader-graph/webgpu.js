// Draws each of `job.sheets` on a rectangle, by the binding layout in docs/graphs.md, and logs its
// bytes. The test puts `job` ahead of this script.

function bufferOf(device, numbers, usage, Type = Float32Array) {
    const data = new Type(numbers);
    const buffer = device.createBuffer({size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST});
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
}

// Binding 0 is a uniform buffer, and textures and their samplers follow in pairs.
function groupOf(device, numbers, picture) {
    const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    const kinds = [{buffer: {}}];
    const resources = [{buffer: bufferOf(device, numbers, GPUBufferUsage.UNIFORM)}];
    for (let pair = 0; pair < 3; pair++) {
        kinds.push({texture: {}}, {sampler: {}});
        resources.push(picture.createView(),
                       device.createSampler({minFilter: "linear", magFilter: "linear"}));
    }

    const layout = device.createBindGroupLayout(
        {entries: kinds.map((kind, binding) => ({binding, visibility, ...kind}))});
    const entries = resources.map((resource, binding) => ({binding, resource}));
    return {layout, group: device.createBindGroup({layout, entries})};
}

function parametersOf(glsl) {
    const defaults = [...glsl.matchAll(/@default\((.*)\)/g)].map(found => found[1].split(","));
    return [...defaults, []].flatMap(lanes => [0, 1, 2, 3].map(lane => Number(lanes[lane] ?? 0)));
}

async function draw(device, sheet, picture) {
    const module = device.createShaderModule({code: sheet.wgsl});
    for (const note of (await module.getCompilationInfo()).messages) {
        throw new Error(`${note.type} in line ${note.lineNum}: ${note.message}`);
    }

    const frame = [
        job.height / job.width, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.1, 0, 0, 0, 0.5, 1,
        1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
        0, 0, 1, 0, job.width, job.height, job.time, 0, ...job.ambient, 0, ...Array(32).fill(0)];
    const groups = [groupOf(device, frame, picture),
                    groupOf(device, parametersOf(sheet.glsl), picture)];
    const streams = [job.positions, job.normals, job.uvs, sheet.colors];
    const over = {srcFactor: "one", dstFactor: "one-minus-src-alpha"};
    const format = "rgba8unorm-srgb";
    const pipeline = await device.createRenderPipelineAsync({
        layout: device.createPipelineLayout({bindGroupLayouts: groups.map(each => each.layout)}),
        primitive: {topology: "triangle-strip"},
        vertex: {module, entryPoint: "vertex_main", buffers: streams.map((stream, place) => ({
            arrayStride: stream.length,
            attributes: [{shaderLocation: place, offset: 0, format: `float32x${stream.length / 4}`}],
        }))},
        fragment: {module, entryPoint: "fragment_main",
                   targets: [{format, blend: {color: over, alpha: over}}]},
    });

    const size = [job.width, job.height];
    const target = device.createTexture(
        {size, format, usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC});
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({colorAttachments: [
        {view: target.createView(), loadOp: "clear", storeOp: "store", clearValue: [0, 0, 0, 1]}]});
    pass.setPipeline(pipeline);
    groups.forEach((each, place) => pass.setBindGroup(place, each.group));
    streams.forEach((stream, place) =>
        pass.setVertexBuffer(place, bufferOf(device, stream, GPUBufferUsage.VERTEX)));
    pass.draw(4);
    pass.end();

    const bytesPerRow = 256;
    const buffer = device.createBuffer(
        {size: bytesPerRow * job.height, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ});
    encoder.copyTextureToBuffer({texture: target}, {buffer, bytesPerRow}, size);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    return new Uint8Array(buffer.getMappedRange()).filter((_, at) => at % bytesPerRow < 4 * job.width);
}

async function drawAll() {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    device.onuncapturederror = event => console.log(`FAULT ${event.error.message}`);
    const picture = device.createTexture({
        size: [4, 4], format: "rgba8unorm-srgb",
        usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST});
    device.queue.writeTexture({texture: picture}, new Uint8Array(job.texels), {bytesPerRow: 16}, [4, 4]);

    for (const [number, sheet] of job.sheets.entries()) {
        console.log(`SHEET ${number} [${await draw(device, sheet, picture)}]`);
    }
}

drawAll().catch(error => console.log(`FAULT ${error}`)).finally(() => window.close());
