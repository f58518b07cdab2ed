@tool
extends CompositorEffect
## Runs one of Celadon's post effects. The scripts in effects/ hold each one's parameters and code.
##
## The picture and the geometry are first copied into the form that the studio has them in, bottom row first, so that
## an effect's code runs as its author wrote it.

enum Layers { ALL, FOREGROUND, BACKGROUND }

const HALF := RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT
const FULL := RenderingDevice.DATA_FORMAT_R32G32B32A32_SFLOAT
const BUFFERS := &"celadon"
## Godot's name for the texture behind hint_screen_texture.
const SCREEN_COPY := &"blur_0"
## The frame takes 13, and an effect's parameters follow.
const MAX_VALUES := 1024
## A taller picture's pixels are fine enough, and four texels for each would take too much memory.
const MAX_DOUBLED_ROWS := 1200

const VERTEX := """#version 450
layout(location = 0) out vec2 celadon_targetUv;
void main() {
	celadon_targetUv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
	gl_Position = vec4(celadon_targetUv * 2.0 - 1.0, 0.0, 1.0);
}"""

const HEAD := """#version 450
layout(location = 0) in vec2 celadon_targetUv;
layout(location = 0) out vec4 celadon_output;
layout(set = 0, binding = 0, std430) readonly buffer Values { vec4 celadon_values[]; };
"""

const COPY := """
layout(set = 0, binding = 1) uniform sampler2D picture;
void main() {
	celadon_output = vec4(textureLod(picture, vec2(celadon_targetUv.x, 1.0 - celadon_targetUv.y), 0.0).rgb * SCALE, 1.0);
}"""

## Depth, the normal on an octahedron with the ink, and the role with the sun's share. Each texel takes the sample nearest to it.
const GEOMETRY := """
#if SAMPLES > 1
#define SCREEN sampler2DMS
#else
#define SCREEN sampler2D
#endif
layout(set = 0, binding = 1) uniform SCREEN depths;
layout(set = 0, binding = 2) uniform SCREEN normals;
vec2 size = celadon_values[5].xy;

// Where 1, 2, 4 and 8 samples lie on every GPU, in sixteenths of a pixel from its top left.
const vec2 PLACES[] = vec2[](
	vec2(8, 8),
	vec2(12, 12), vec2(4, 4),
	vec2(6, 2), vec2(14, 6), vec2(2, 10), vec2(10, 14),
	vec2(9, 5), vec2(7, 11), vec2(13, 9), vec2(5, 3), vec2(3, 13), vec2(1, 7), vec2(11, 15), vec2(15, 1));
int nearest = 0;

$readMark

vec2 placeOf(int index) { return PLACES[SAMPLES - 1 + index] / 16.0; }
float storedAt(ivec2 pixel) { return texelFetch(depths, clamp(pixel, ivec2(0), ivec2(size) - 1), nearest).r; }

// In view space, with w = 0 for the sky.
vec4 seenAt(ivec2 pixel) {
	float stored = storedAt(pixel);
	vec4 inverse = celadon_values[11];
	float depth = -(inverse.x * stored + inverse.y) / (inverse.z * stored + inverse.w);
	vec2 across = (vec2(pixel) + placeOf(nearest) - 0.5 * size) * vec2(1.0, -1.0) / size.y;
	return vec4(across * (celadon_values[4].x + celadon_values[4].y * depth), -depth, float(stored > 0.0));
}

// Stored depths change evenly across a plane, so this is 0 while the next two pixels stay on it.
float bend(ivec2 pixel, ivec2 way) {
	return abs(storedAt(pixel) - 2.0 * storedAt(pixel + way) + storedAt(pixel + 2 * way));
}

// The step to whichever neighbour lies on the same surface. Past the picture's edge there is none.
vec3 slope(ivec2 pixel, ivec2 way) {
	bool isFirst = any(lessThan(pixel - way, ivec2(0)));
	bool isLast = any(greaterThanEqual(pixel + way, ivec2(size)));
	ivec2 from = isFirst || (!isLast && bend(pixel, way) < bend(pixel, -way)) ? pixel : pixel - way;
	return seenAt(from + way).xyz - seenAt(from).xyz;
}

void main() {
	vec2 at = vec2(celadon_targetUv.x, 1.0 - celadon_targetUv.y) * size;
	for (int index = 1; index < SAMPLES; index++) {
		if (distance(fract(at), placeOf(index)) < distance(fract(at), placeOf(nearest))) nearest = index;
	}
	ivec2 pixel = ivec2(at);
	vec4 seen = seenAt(pixel);
#if HAS_NORMALS
	vec4 stored = texelFetch(normals, pixel, nearest);
	vec3 normal = stored.xyz * 2.0 - 1.0;
	vec3 mark = celadon_readMark(stored.w);
#else
	vec3 normal = cross(slope(pixel, ivec2(0, 1)), slope(pixel, ivec2(1, 0)));
	vec3 mark = celadon_readMark(0.0);
#endif
	float ink = 128.0 * (mark.z - 1.0) + 1.0 - mark.y;
	normal = mat3(celadon_values[1].xyz, celadon_values[2].xyz, celadon_values[3].xyz) * normalize(normal);
	float lit = clamp(0.5 + 0.5 * dot(normal, celadon_values[10].xyz), 0.0, 1.0);
	vec3 n = normal / dot(abs(normal), vec3(1.0));
	vec2 folded = n.z < 0.0 ? (1.0 - abs(n.yx)) * (step(0.0, n.xy) * 2.0 - 1.0) : n.xy;
	celadon_output = seen.w > 0.0 ? vec4(-seen.z, folded + vec2(0.0, 4.0 * ink), 2.0 + 2.0 * mark.x + lit) : vec4(0.0);
}"""

## The objects that it applies to. Only Forward+ tells them apart, and elsewhere all count as background.
@export var layers := Layers.ALL
## Always lighting.tres.
@export var lighting: Texture2D

var _device := RenderingServer.get_rendering_device()
var _shaders := {}
var _pipelines := {}
var _owned := {}


## The fragment shader, after its #defines.
func _code() -> String:
	return ""


## Whether each of the code's switches is on.
func _switches() -> Dictionary:
	return {}


## One Vector4 or Color for each row that the code reads.
func _values() -> Array:
	return []


## Each is [texture, what stands in for an empty one, is sRGB, repeats].
func _textures() -> Array:
	return []


## Each is [function, share of the picture's size, most rows or 0].
func _passes() -> Array:
	return []


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for rid: RID in _shaders.values() + _owned.values():
			if rid.is_valid():
				_device.free_rid(rid)


func _render_callback(_type: int, data: RenderData) -> void:
	var buffers := data.get_render_scene_buffers() as RenderSceneBuffersRD
	if buffers == null or lighting == null:
		return
	var size := buffers.get_internal_size()
	var switches := _switches()
	switches["CELADON_MASKED"] = layers != Layers.ALL
	var code := _code()
	for name: String in switches:
		code = "#define %s 1\n%s" % [name, code] if switches[name] else code

	for view in buffers.get_view_count():
		_store_values(data.get_render_scene_data(), view, size)
		var color := buffers.get_color_layer(view)
		# Mobile stores half of each colour.
		var scale := 2.0 if _device.texture_get_format(color).format != HALF else 1.0
		var picture := _draw("#define SCALE %f\n%s" % [scale, COPY], [_plain(color)], _target(buffers, "picture", size))
		var geometry := _geometry(buffers, view) if needs_normal_roughness else picture

		var inputs := [_plain(picture, true), _plain(geometry)] + _textures().map(_slot)
		var passes := _passes()
		var first_pass := inputs.size()
		for step in passes:
			inputs.append(_plain(picture))
		for index in passes.size():
			var step: Array = passes[index]
			var share: float = minf(float(step[2]) / size.y, 1.0) if step[2] else step[1]
			var pixels := Vector2i((size * share).round()).maxi(1)
			var target := _target(buffers, "pass %d %s" % [index, pixels], pixels)
			inputs[first_pass + index] = _plain(_draw("#define CELADON_PASS %s\n%s" % [step[0], code], inputs, target), true)
		var result := _draw(code, inputs, _target(buffers, "result", size))

		# The transparent surfaces are drawn over the samples, which are then resolved again.
		var is_early := effect_callback_type == EFFECT_CALLBACK_TYPE_PRE_TRANSPARENT
		var has_samples := buffers.get_msaa_3d() != RenderingServer.VIEWPORT_MSAA_DISABLED
		var copy_back := "#define SCALE %f\n%s" % [1.0 / scale, COPY]
		for target: RID in [color, buffers.get_color_layer(view, true)] if is_early and has_samples else [color]:
			_draw(copy_back, [_plain(result)], target)
		if is_early and _has_screen_copy(buffers, size):
			var screen := buffers.get_texture(&"render_buffers", SCREEN_COPY)
			_draw(copy_back, [_plain(result)], picture)
			_device.texture_copy(picture, screen, Vector3.ZERO, Vector3.ZERO, Vector3(size.x, size.y, 1), 0, 0, 0, view)


## Forward+ copies the screen for materials before it calls an early effect, so the effect has to renew that copy.
func _has_screen_copy(buffers: RenderSceneBuffersRD, size: Vector2i) -> bool:
	if not buffers.has_texture(&"render_buffers", SCREEN_COPY):
		return false
	var copy := buffers.get_texture_format(&"render_buffers", SCREEN_COPY)
	return copy.format == HALF and Vector2i(copy.width, copy.height) == size


## A ramp as the code reads it: 16 stops, the last one repeated, and whether they blend.
static func ramp_rows(ramp: Gradient) -> Array:
	var rows := []
	for stop in 16:
		var index := mini(stop, ramp.get_point_count() - 1)
		var color := ramp.get_color(index).srgb_to_linear()
		rows.append(Vector4(color.r, color.g, color.b, ramp.get_offset(index)))
	return rows + [Vector4(float(ramp.interpolation_mode != Gradient.GRADIENT_INTERPOLATE_CONSTANT), 0.0, 0.0, 0.0)]


func _store_values(scene: RenderSceneData, view: int, size: Vector2i) -> void:
	var eye := scene.get_cam_transform().translated_local(scene.get_view_eye_offset(view))
	var projection := scene.get_view_projection(view)
	var inverse := projection.inverse()
	var span := 2.0 / absf(projection.y.y)
	var rows := [
		eye.origin,
		eye.basis.x,
		eye.basis.y,
		eye.basis.z,
		Vector2(span, 0.0) if projection.is_orthogonal() else Vector2(0.0, span),
		Vector2(size),
		Vector2(lighting.pixel_scale, Time.get_ticks_msec() / 1000.0 * lighting.time_scale + lighting.time_offset),
		lighting.depth_range,
		Vector2(lighting.scene_radius, lighting.target_depth),
		Vector2(float(layers != Layers.FOREGROUND), float(layers != Layers.BACKGROUND)),
		lighting.towards_sun,
		Vector4(inverse.z.z, inverse.w.z, inverse.z.w, inverse.w.w),
		lighting.sun_color,
	]
	var bytes := PackedVector4Array((rows + _values()).map(_row)).to_byte_array()
	if not _owned.has("values"):
		_owned["values"] = _device.storage_buffer_create(16 * MAX_VALUES)
	_device.buffer_update(_owned["values"], 0, bytes.size(), bytes)


func _row(value: Variant) -> Vector4:
	if value is Color:
		var linear: Color = value.srgb_to_linear()
		return Vector4(linear.r, linear.g, linear.b, linear.a)
	if value is Vector2 or value is Vector3:
		return Vector4(value.x, value.y, value.z if value is Vector3 else 0.0, 0.0)
	return value if value is Vector4 else Vector4(float(value), 0.0, 0.0, 0.0)


## With MSAA it has four texels for each pixel, as in the studio, so that lines are smooth.
func _geometry(buffers: RenderSceneBuffersRD, view: int) -> RID:
	var samples := 1 << buffers.get_msaa_3d()
	var size := buffers.get_internal_size()
	if samples > 1 and size.y <= MAX_DOUBLED_ROWS:
		size *= 2
	var depth := buffers.get_depth_layer(view, samples > 1)
	var name := &"normal_roughness_msaa" if samples > 1 else &"normal_roughness"
	var has_normals := buffers.has_texture(&"forward_clustered", name)
	var normals := buffers.get_texture_slice(&"forward_clustered", name, view, 0, 1, 1) if has_normals else depth
	var code := "#define SAMPLES %d\n#define HAS_NORMALS %d\n%s" % [samples, int(has_normals), GEOMETRY]
	return _draw(code, [_plain(depth), _plain(normals)], _target(buffers, "geometry", size, FULL))


func _target(buffers: RenderSceneBuffersRD, name: String, size: Vector2i, format := HALF) -> RID:
	var usage := RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT | RenderingDevice.TEXTURE_USAGE_COLOR_ATTACHMENT_BIT
	usage |= RenderingDevice.TEXTURE_USAGE_CAN_COPY_FROM_BIT
	return buffers.create_texture(BUFFERS, name, format, usage, RenderingDevice.TEXTURE_SAMPLES_1, size, 1, 1, true, false)


func _slot(slot: Array) -> Array:
	var texture: Texture = slot[0] if slot[0] else slot[1]
	return [_sampler(true, slot[3]), RenderingServer.texture_get_rd_texture(texture.get_rid(), slot[2])]


## One texel, for an empty slot.
static func filled(color: Color, is_cube := false) -> Texture:
	var image := Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
	image.fill(color)
	if not is_cube:
		return ImageTexture.create_from_image(image)
	var cube := Cubemap.new()
	cube.create_from_images([image, image, image, image, image, image])
	return cube


func _plain(texture: RID, is_smooth := false) -> Array:
	return [_sampler(is_smooth, false), texture]


func _sampler(is_smooth: bool, repeats: bool) -> RID:
	var key := [is_smooth, repeats]
	if not _owned.has(key):
		var state := RDSamplerState.new()
		state.mag_filter = RenderingDevice.SAMPLER_FILTER_LINEAR if is_smooth else RenderingDevice.SAMPLER_FILTER_NEAREST
		state.min_filter = state.mag_filter
		state.mip_filter = state.mag_filter
		state.repeat_u = RenderingDevice.SAMPLER_REPEAT_MODE_REPEAT if repeats else RenderingDevice.SAMPLER_REPEAT_MODE_CLAMP_TO_EDGE
		state.repeat_v = state.repeat_u
		_owned[key] = _device.sampler_create(state)
	return _owned[key]


func _shader(code: String) -> RID:
	if not _shaders.has(code):
		var source := RDShaderSource.new()
		source.source_vertex = VERTEX
		source.source_fragment = HEAD + code
		_shaders[code] = _device.shader_create_from_spirv(_device.shader_compile_spirv_from_source(source))
	return _shaders[code]


## Draws the code over the whole of the target, and gives the target. Each input is [sampler, texture].
func _draw(code: String, inputs: Array, target: RID) -> RID:
	var shader := _shader(code)
	if not shader.is_valid():
		return target
	var framebuffer := FramebufferCacheRD.get_cache_multipass([target], [], 1)
	var format := _device.framebuffer_get_format(framebuffer)
	var key := [shader, format]
	if not _pipelines.has(key):
		var blending := RDPipelineColorBlendState.new()
		blending.attachments = [RDPipelineColorBlendStateAttachment.new()]
		var samples := RDPipelineMultisampleState.new()
		samples.sample_count = _device.framebuffer_format_get_texture_samples(format)
		_pipelines[key] = _device.render_pipeline_create(
			shader, format, RenderingDevice.INVALID_ID, RenderingDevice.RENDER_PRIMITIVE_TRIANGLES,
			RDPipelineRasterizationState.new(), samples, RDPipelineDepthStencilState.new(), blending)

	var uniforms: Array[RDUniform] = []
	for ids: Array in [[_owned["values"]]] + inputs:
		var uniform := RDUniform.new()
		uniform.binding = uniforms.size()
		uniform.uniform_type = RenderingDevice.UNIFORM_TYPE_SAMPLER_WITH_TEXTURE if uniform.binding else RenderingDevice.UNIFORM_TYPE_STORAGE_BUFFER
		for id: RID in ids:
			uniform.add_id(id)
		uniforms.append(uniform)

	var list := _device.draw_list_begin(framebuffer)
	_device.draw_list_bind_render_pipeline(list, _pipelines[key])
	_device.draw_list_bind_uniform_set(list, UniformSetCacheRD.get_cache(shader, 0, uniforms), 0)
	_device.draw_list_draw(list, false, 1, 3)
	_device.draw_list_end()
	return target
