// What a Celadon look can ask of Godot: the camera, the lights, the sky and the scene behind it.

#include "formulas.gdshaderinc"

group_uniforms Celadon;
/** The scene's lights as numbers. Always lighting.tres, which keeps itself up to date. */
uniform sampler2D celadon_lighting : filter_nearest, repeat_disable;
/** The scene's sky as a panorama. Always sky.tres. */
uniform sampler2D celadon_sky : source_color, filter_linear_mipmap, repeat_enable;
/** The model's size, for effects that suit any scale. */
uniform float celadon_modelRadius = 1.0;
group_uniforms;

// The built-ins that Godot shows to vertex(), fragment() and light(), but not to the functions that they call.
struct Host {
	mat4 eye;
	mat4 projection;
	vec2 size;
	vec4 fragCoord;
	bool frontFacing;
	float sunShadow;
	vec3 shadowNotes;
	int vertexId;
	int instanceId;
	// It cannot read the scene's depth, and all that it sees is as far away as itself.
	bool isBlind;
#ifdef CELADON_FOLLOWS_HEAD
	Head head;
#endif
#ifdef CELADON_GLOBALS
	// Godot has no global variables, so the look's own travel here.
	CELADON_GLOBALS
#endif
};

Host celadon_host(mat4 eye, mat4 projection, vec2 size) {
	Host host;
	host.eye = eye;
	host.projection = projection;
	host.size = size;
	host.sunShadow = 1.0;
	host.shadowNotes = vec3(0.0);
	host.isBlind = false;
	return host;
}

vec3 celadon_toLinear(vec3 color) {
	return mix(color / 12.92, pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

vec3 celadon_toSrgb(vec3 color) {
	return mix(color * 12.92, 1.055 * pow(max(color, 0.0), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}

// Compatibility leaves source colours in sRGB, and takes ALBEDO and EMISSION in sRGB.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
vec3 linearColor(vec3 color) { return celadon_toLinear(color); }
vec3 celadon_output(vec3 color) { return celadon_toSrgb(color); }
#else
vec3 linearColor(vec3 color) { return color; }
vec3 celadon_output(vec3 color) { return color; }
#endif
vec4 linearColor(vec4 color) { return vec4(linearColor(color.rgb), color.a); }

// 0 reads all four channels. 1 to 4 read one of them as opaque grey.
vec4 celadon_inChannel(vec4 texel, int channel) {
	return channel == 0 ? texel : vec4(vec3(texel[channel - 1]), 1.0);
}

vec2 celadon_uvOfSet(int set, vec2 first, vec2 second, vec4 more) {
	return set == 0 ? first : (set == 1 ? second : (set == 2 ? more.xy : more.zw));
}

// A Godot sampler repeats along both axes or neither, and never mirrors.
float celadon_repeat(float at, int texels) { return at; }
float celadon_clamp(float at, int texels) { return clamp(at, 0.5 / float(texels), 1.0 - 0.5 / float(texels)); }
float celadon_mirror(float at, int texels) { return celadon_clamp(1.0 - abs(mod(at, 2.0) - 1.0), texels); }

// lighting.gd describes the layout.
vec4 celadon_row(int index) { return texelFetch(celadon_lighting, ivec2(index, 0), 0); }

float celadon_time() { return TIME * celadon_row(3).w + celadon_row(4).w; }
float pictureScale() { return celadon_row(5).w; }
float modelRadius() { return celadon_modelRadius; }
float sceneRadius() { return celadon_row(8).x; }
vec2 sceneDepthRange() { return celadon_row(8).yz; }
vec3 mainLightColor() { return celadon_row(1).rgb; }
float targetDepth() { return celadon_row(8).w; }
vec2 pictureSize(Host host) { return host.size; }
mat3 cameraAxes(Host host) { return mat3(host.eye); }

bool celadon_isOrthographic(Host host) { return host.projection[3][3] > 0.5; }
float celadon_depthOf(Host host, vec3 position) { return dot(host.eye[3].xyz - position, host.eye[2].xyz); }

vec3 celadon_towardsEye(Host host, vec3 position) {
	return celadon_isOrthographic(host) ? host.eye[2].xyz : normalize(host.eye[3].xyz - position);
}

float worldUnitsPerPixel(Host host, float depth) {
	float height = 2.0 / abs(host.projection[1][1]) * (celadon_isOrthographic(host) ? 1.0 : depth);
	return height * pictureScale() / host.size.y;
}

Light mainLight(Host host, Surface s) {
	return Light(celadon_row(0).xyz, celadon_row(1).rgb, 1.0, host.sunShadow);
}

int additionalLightCount() { return int(celadon_row(1).w); }

vec4 celadon_lampRow(int lamp, int row) { return celadon_row(9 + 4 * lamp + row); }

#include "lamp_shadows.gdshaderinc"

Light additionalLight(Host host, int index, Surface s) {
#ifdef FOREGROUND
	int role = 1;
#else
	int role = 2;
#endif
	if (index < 0 || index >= additionalLightCount() || (int(celadon_lampRow(index, 3).x) & role) == 0) {
		return celadon_blackLight();
	}
	Light found = celadon_lampAt(index, s.position);
#ifdef CELADON_LAMP_SHADOWS
	found.shadow = celadon_notedShadow(host.shadowNotes, index);
#endif
	return found;
}

vec3 ambientLight(vec3 normal) {
	return max(celadon_row(2).rgb + mat3(celadon_row(3).rgb, celadon_row(4).rgb, celadon_row(5).rgb) * normal, 0.0);
}

vec3 ambientLight(Surface s) { return ambientLight(s.normal); }

vec3 celadon_skyAt(vec3 direction, float level) {
	vec2 uv = celadon_panoramaUv(direction, celadon_row(2).w);
	float margin = min(0.5 * exp2(ceil(level)) / float(textureSize(celadon_sky, 0).y), 0.5);
	vec3 color = textureLod(celadon_sky, vec2(uv.x, clamp(uv.y, margin, 1.0 - margin)), level).rgb;
	return celadon_row(6).w > 0.5 ? linearColor(color) : color;
}

vec3 skyColor(vec3 direction) { return celadon_skyAt(direction, 0.0) * celadon_row(7).rgb; }

vec3 skyLight(vec3 direction, float blur) {
	float levels = log2(float(textureSize(celadon_sky, 0).y));
	vec3 sharp = celadon_skyAt(direction, sqrt(blur) * max(levels - 2.0, 0.0));
	return mix(sharp * celadon_row(6).rgb, ambientLight(direction), blur * blur);
}

// Celadon's screen has its origin at the bottom left, and Godot's at the top left.
vec2 celadon_flipped(vec2 uv) { return vec2(uv.x, 1.0 - uv.y); }

#ifdef CELADON_READS_SCENE_COLOR
uniform sampler2D celadon_screen : hint_screen_texture, filter_linear, repeat_disable;

vec4 sceneColor(vec2 uv) { return vec4(linearColor(textureLod(celadon_screen, celadon_flipped(uv), 0.0).rgb), 1.0); }
vec4 exactSceneColor(Host host, vec2 uv) { return sceneColor((floor(uv * host.size) + 0.5) / host.size); }
#else
// Godot also compiles the functions that this variant never calls.
vec4 sceneColor(vec2 uv) { return vec4(0.0); }
vec4 exactSceneColor(Host host, vec2 uv) { return vec4(0.0); }
#endif

#ifdef CELADON_READS_SCENE_GEOMETRY
#ifndef CELADON_STANDS_IN
uniform sampler2D celadon_depth : hint_depth_texture, filter_nearest, repeat_disable;
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
#define CELADON_HAS_NORMALS
uniform sampler2D celadon_normals : hint_normal_roughness_texture, filter_nearest, repeat_disable;
#endif
#endif

$readMark

// In view space, with w = 0 for the sky.
vec4 celadon_seenAt(Host host, vec2 uv) {
#ifdef CELADON_STANDS_IN
	// This pass is part of the scene's depth, and so is always blind.
	float stored = 1.0 - host.fragCoord.z;
#else
	float stored = host.isBlind ? 1.0 - host.fragCoord.z : textureLod(celadon_depth, celadon_flipped(uv), 0.0).r;
#endif
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	vec4 seen = inverse(host.projection) * vec4(vec3(celadon_flipped(uv), stored) * 2.0 - 1.0, 1.0);
#else
	vec4 seen = inverse(host.projection) * vec4(celadon_flipped(uv) * 2.0 - 1.0, stored, 1.0);
#endif
	return vec4(seen.xyz / seen.w, float(stored > 0.0));
}

// The step to whichever neighbour lies on the same surface.
vec3 celadon_slope(Host host, vec2 uv, vec2 pixel, vec3 here) {
	vec3 after = celadon_seenAt(host, uv + pixel).xyz - here;
	vec3 before = here - celadon_seenAt(host, uv - pixel).xyz;
	return abs(after.z) < abs(before.z) ? after : before;
}

ScenePoint scenePoint(Host host, vec2 uv) {
	vec2 centre = (clamp(floor(uv * host.size), vec2(0.0), host.size - 1.0) + 0.5) / host.size;
	vec4 seen = celadon_seenAt(host, centre);
	ScenePoint point;
	point.isSky = seen.w == 0.0;
	point.inLayer = true;
	point.materialId = 0;
	point.inkWeight = 1.0;
	point.inkInside = true;
	point.isForeground = false;
	vec3 normal = vec3(0.0, 0.0, 1.0);
	if (!host.isBlind) {
#ifdef CELADON_HAS_NORMALS
		vec4 stored = textureLod(celadon_normals, celadon_flipped(centre), 0.0);
		normal = stored.xyz * 2.0 - 1.0;
		vec3 mark = celadon_readMark(point.isSky ? 0.0 : stored.w);
		point.isForeground = mark.x > 0.5;
		point.inkInside = mark.y > 0.5;
		point.inkWeight = mark.z;
#else
		vec3 across = celadon_slope(host, centre, vec2(1.0 / host.size.x, 0.0), seen.xyz);
		normal = cross(across, celadon_slope(host, centre, vec2(0.0, 1.0 / host.size.y), seen.xyz));
#endif
	}
	point.normal = mat3(host.eye) * (point.isSky ? vec3(0.0, 0.0, 1.0) : celadon_unit(normal, vec3(0.0, 0.0, 1.0)));
	point.depth = point.isSky ? sceneDepthRange().y + 1000.0 * sceneRadius() : -seen.z;
	point.fromEye = mat3(host.eye) * seen.xyz;
	point.position = (host.eye * vec4(seen.xyz, 1.0)).xyz;
	point.light = point.isSky ? 1.0 : 0.5 + 0.5 * dot(point.normal, celadon_row(0).xyz);
	return point;
}

float sceneDepth(Host host, vec2 uv) { return scenePoint(host, uv).depth; }
vec3 sceneNormal(Host host, vec2 uv) { return scenePoint(host, uv).normal; }
#else
ScenePoint scenePoint(Host host, vec2 uv) {
	ScenePoint point;
	return point;
}

float sceneDepth(Host host, vec2 uv) { return 0.0; }
vec3 sceneNormal(Host host, vec2 uv) { return vec3(0.0); }
#endif
