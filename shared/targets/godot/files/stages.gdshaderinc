// Godot's three functions, which run the look above. Their own names start with _ to stay clear of the look's.

void vertex() {
	Host _host = celadon_host(MAIN_CAM_INV_VIEW_MATRIX, PROJECTION_MATRIX, VIEWPORT_SIZE);
#ifdef CELADON_FOLLOWS_HEAD
	_host.head = celadon_findHead(MODEL_MATRIX);
#endif
	_host.vertexId = VERTEX_ID;
	_host.instanceId = INSTANCE_ID;
	mat3 _turn = mat3(MODEL_MATRIX);
	// Celadon's models carry their hull's direction in CUSTOM1 and their rest pose in CUSTOM2.
	bool _hasExtras = abs(CUSTOM1.w - $extrasMark) < 1.5;

	Vertex _v;
	_v.position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	_v.normal = celadon_turnNormal(_turn, NORMAL);
	_v.uv = UV;
	_v.color = COLOR;
	_v.restPosition = (_hasExtras ? CUSTOM2.xyz : VERTEX) * vec3(length(_turn[0]), length(_turn[1]), length(_turn[2]));
	_v.uv1 = UV2;
	_v.moreUvs = UV.xyxy;
#ifdef CELADON_MORE_UVS
	_v.moreUvs = _hasExtras ? CUSTOM0 : UV.xyxy;
	celadon_moreUvs = _v.moreUvs;
#endif
#ifdef CELADON_DISPLACE
	_v.position += celadon_displace(_host, _v);
#endif

#ifdef CELADON_HULL
	Hull _shell = celadon_hull(_host, _v);
	float _width = _shell.width * (_shell.inPixels ? worldUnitsPerPixel(_host, celadon_depthOf(_host, _v.position)) : 1.0);
#ifdef CELADON_PLAIN_HULL
	_v.position += _v.normal * _width;
	_v.position -= celadon_towardsEye(_host, _v.position) * 2e-5 * abs(celadon_depthOf(_host, _v.position));
#else
	vec3 _outwards = NORMAL + (_hasExtras ? mat3(TANGENT, cross(NORMAL, TANGENT), NORMAL) * CUSTOM1.xyz : vec3(0.0));
	_v.position += celadon_turnNormal(_turn, _outwards) * length(_outwards) * _width;
	// Stepping back along the line of sight keeps the hull from poking through shallow folds.
	_v.position -= celadon_towardsEye(_host, _v.position) * _width;
#endif
#endif

	float _mirroring = determinant(_turn) < 0.0 ? -1.0 : 1.0;
	celadon_position = _v.position;
	celadon_normal = vec4(_v.normal, dot(_v.position - NODE_POSITION_WORLD, _v.normal));
	celadon_restPosition = vec4(_v.restPosition, _mirroring);
	celadon_restNormal = _hasExtras ? celadon_unfold(vec2(CUSTOM1.w - $extrasMark, CUSTOM2.w)) : NORMAL;
	celadon_uvs = vec4(UV, UV2);
	celadon_color = COLOR;
#ifdef CELADON_TANGENTS
	float _handedness = dot(cross(NORMAL, TANGENT), BINORMAL) < 0.0 ? -1.0 : 1.0;
	celadon_tangent = vec4(celadon_unit(_turn * TANGENT, vec3(0.0)), _handedness * _mirroring);
#endif
#ifdef CELADON_AXES
	celadon_axes = _turn;
#endif

#ifdef CELADON_WIRES
	// Lines are lifted off their own faces.
	_v.position += celadon_towardsEye(_host, _v.position) * 2.0 * worldUnitsPerPixel(_host, celadon_depthOf(_host, _v.position));
#endif
	VERTEX = (VIEW_MATRIX * vec4(_v.position, 1.0)).xyz;
	NORMAL = mat3(VIEW_MATRIX) * _v.normal;
#ifdef CELADON_DEPTH_OFFSET
	// Along the line of sight, so that nothing moves on screen.
	vec3 _sight = celadon_isOrthographic(_host) ? vec3(0.0, 0.0, 1.0) : VERTEX / min(VERTEX.z, -1e-6);
	VERTEX += IN_SHADOW_PASS ? vec3(0.0) : _sight * min(surface_depthOffset, max(-0.5 * VERTEX.z, 0.0));
#endif
	// A triangle with no area draws nothing.
#ifdef CELADON_CASTS_NO_SHADOW
	VERTEX = IN_SHADOW_PASS ? vec3(0.0) : VERTEX;
#endif
#ifdef CELADON_UNDER_LAMPS
	// Nor does one with a corner at the lamp.
	if (IN_SHADOW_PASS && !celadon_isOrthographic(_host)) {
#ifdef CELADON_PASSES_LAMPS
		VERTEX = vec3(0.0);
#else
		VERTEX *= float(length(VERTEX) >= celadon_clearanceAt(INV_VIEW_MATRIX[3].xyz));
#endif
	}
#endif
#ifdef CELADON_ONLY_CASTS_SHADOW
	VERTEX = IN_SHADOW_PASS ? VERTEX : vec3(0.0);
#endif
}

Surface celadon_movedSurface(Host _host) {
#ifdef CELADON_MOVES_UV
	return celadon_surface(_host, celadon_movedUv(_host, celadon_surface(_host, celadon_uvs.xy)));
#else
	return celadon_surface(_host, celadon_uvs.xy);
#endif
}

#if defined(CELADON_BLENDS) && CURRENT_RENDERER == RENDERER_COMPATIBILITY
uniform sampler2D celadon_behind : hint_screen_texture, filter_nearest, repeat_disable;

// This renderer blends in sRGB. These are the colour and alpha that blend there as the given ones do in linear light.
vec4 celadon_forSrgbBlending(Host _host, vec4 _color, float _leastAlpha) {
	vec3 _behind = textureLod(celadon_behind, celadon_flipped(_host.fragCoord.xy / _host.size), 0.0).rgb;
#ifdef CELADON_ADDS
	vec3 _sum = celadon_toSrgb(celadon_toLinear(_behind) + _color.rgb * _color.a);
	return vec4(celadon_toLinear(_sum - _behind), 1.0);
#else
	vec3 _wanted = min(celadon_toSrgb(mix(celadon_toLinear(_behind), _color.rgb, _color.a)), 1.0);
	// A colour cannot pass 1, so a bright one needs more alpha.
	vec3 _needed = (_wanted - _behind) / max(1.0 - _behind, 1e-3);
	float _alpha = max(max(_color.a, _leastAlpha), max(_needed.r, max(_needed.g, _needed.b)));
	return vec4(celadon_toLinear(max(_behind + (_wanted - _behind) / max(_alpha, 1e-4), 0.0)), _alpha);
#endif
}
#endif

// In Mobile no effect knows that a material wants no ink, so such a one covers their work instead.
#if defined(CELADON_AFTER_EFFECTS) && (CURRENT_RENDERER == RENDERER_FORWARD_PLUS || (CURRENT_RENDERER == RENDERER_MOBILE && !defined(CELADON_NO_INK)))
#define CELADON_AMENDS
uniform sampler2D celadon_effected : hint_screen_texture, filter_nearest, repeat_disable;

// The early effects have drawn over the blind stand-in, so this adds only what reading the depth changes, such as a rim.
vec4 celadon_amended(Host _host, Surface _s, vec3 _color) {
	_host.isBlind = true;
	vec3 _before = max(celadon_shade(_host, _s).rgb, 0.0);
	vec3 _after = textureLod(celadon_effected, celadon_flipped(_host.fragCoord.xy / _host.size), 0.0).rgb;
	// The most that can show through whatever they laid over it: little under ink, and some in fog.
	vec3 _shows = min((_after + 0.01) / (_before + 0.01), (max(1.0 - _after, 0.0) + 0.01) / (max(1.0 - _before, 0.0) + 0.01));
	vec3 _change = (_color - _before) * min(_shows.r, min(_shows.g, _shows.b));
	return vec4(max(_after + _change, 0.0), float(length(_change) > 1e-4));
}
#endif

// The look's colour at this pixel, ready to blend. Compatibility keeps the alpha of fragment(), so light() passes it on.
vec4 celadon_draw(Host _host, float _leastAlpha) {
	Surface _s = celadon_movedSurface(_host);
#ifdef CELADON_CUTOUT
	_s.alpha = 1.0;
#endif
	vec4 _color = celadon_shade(_host, _s);
	_color = vec4(max(_color.rgb, 0.0), clamp(_color.a, 0.0, 1.0));
#ifdef CELADON_AMENDS
	_color = celadon_amended(_host, _s, _color.rgb);
#endif
#ifdef CELADON_MULTIPLIES
	_color = vec4(mix(vec3(1.0), _color.rgb, _color.a), 1.0);
#if CURRENT_RENDERER == RENDERER_MOBILE
	// This renderer halves every colour that it stores.
	_color.rgb *= 2.0;
#endif
#endif
#if defined(CELADON_BLENDS) && CURRENT_RENDERER == RENDERER_COMPATIBILITY
	_color = celadon_forSrgbBlending(_host, _color, _leastAlpha);
#endif
	return _color;
}

#ifdef CELADON_RECEIVES_SHADOW
varying float celadon_facing;
varying vec4 celadon_unshadowed;
varying vec3 celadon_lookup;
// The normal there, and how far the look moved it.
varying vec4 celadon_askedAbout;

// Only light() is told about shadows, so the look runs there while there is a sun that casts them.
const float CELADON_NO_SHADOWS = 0.0;
const float CELADON_SUN_MISSES_SOME = 1.0;
const float CELADON_SUN_REACHES_ALL = 2.0;

// The place and the normal that the look asks the sun's shadow about.
Surface celadon_shadowed(Host _host) {
#ifdef CELADON_MOVES_SHADOW
	return celadon_movedShadow(_host, celadon_movedSurface(_host));
#else
	Surface _s;
	_s.position = celadon_position;
	_s.geometricNormal = celadon_unit(celadon_normal.xyz, celadon_row(0).xyz) * (_host.frontFacing ? 1.0 : -1.0);
	return _s;
#endif
}
#endif

void fragment() {
	Host _host = celadon_host(INV_VIEW_MATRIX, PROJECTION_MATRIX, VIEWPORT_SIZE);
#ifdef CELADON_FOLLOWS_HEAD
	_host.head = celadon_findHead(MODEL_MATRIX);
#endif
	_host.fragCoord = vec4(celadon_flipped(SCREEN_UV) * VIEWPORT_SIZE, 1.0 - FRAGCOORD.z, FRAGCOORD.w);
	_host.frontFacing = FRONT_FACING == (celadon_restPosition.w > 0.0);
	// Nothing here is lit by its roughness, which is free to tell post effects the role and the ink.
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
	ROUGHNESS = float(CELADON_MARK) / 127.0;
#endif

#ifdef CELADON_RECEIVES_SHADOW
	vec4 _sun = celadon_row(0);
	vec4 _color = vec4(0.0);
#if defined(CELADON_BLENDS) || defined(CELADON_DISCARDS)
	_color = celadon_draw(_host, 0.0);
	_color.rgb *= float(_sun.w != CELADON_SUN_REACHES_ALL);
#else
	if (_sun.w != CELADON_SUN_REACHES_ALL) {
		_color = celadon_draw(_host, 0.0);
	}
#endif
	ALBEDO = vec3(0.0);
	SPECULAR = 0.0;
	EMISSION = celadon_output(_color.rgb);
	celadon_unshadowed = _color;
	celadon_facing = _host.frontFacing ? 1.0 : -1.0;
	Surface _asked = celadon_shadowed(_host);
	celadon_lookup = celadon_shadowPoint(_host, NODE_POSITION_WORLD, _asked.position, _asked.geometricNormal);
	celadon_askedAbout = vec4(_asked.geometricNormal, distance(_asked.position, celadon_position));
	LIGHT_VERTEX = (VIEW_MATRIX * vec4(celadon_lookup, 1.0)).xyz;
#else
	vec4 _color = celadon_draw(_host, 0.0);
	ALBEDO = celadon_output(_color.rgb);
#endif

#if defined(CELADON_BLENDS) || defined(CELADON_AMENDS)
	ALPHA = _color.a;
#endif
#ifdef CELADON_SKIPS_FAINT
	if (_color.a < 0.5) {
		discard;
	}
#endif
#ifdef CELADON_CUTOUT
	if (celadon_movedSurface(_host).alpha < surface_alphaCutoff) {
		discard;
	}
#endif
}

#ifdef CELADON_RECEIVES_SHADOW
// The whole look runs in the sun's call, and again in that of each lamp with shadows. The last result stands.
void light() {
	vec4 _sun = celadon_row(0);
	vec3 _towards = normalize(mat3(INV_VIEW_MATRIX) * LIGHT);
	float _fade = celadon_wrapFade(dot(celadon_askedAbout.xyz, _towards));
	// A directional light's ATTENUATION is its shadow alone.
	bool _hasNews = LIGHT_IS_DIRECTIONAL && _sun.w != CELADON_NO_SHADOWS && dot(_towards, _sun.xyz) > 0.999;
	if (_hasNews) {
		DIFFUSE_LIGHT.r = 1.0 - ATTENUATION * _fade;
	}
#if defined(CELADON_LAMP_SHADOWS) && CURRENT_RENDERER != RENDERER_COMPATIBILITY
	int _lamp = _hasNews ? -1 : celadon_lampTowards(_towards, celadon_lookup, LIGHT_IS_DIRECTIONAL);
	// All lights share one lookup. Where it was moved far for the sun's sake, it says nothing of a lamp.
	if (_lamp >= 0 && celadon_askedAbout.w < 0.1 * modelRadius()) {
		DIFFUSE_LIGHT -= celadon_noteOf(_lamp, celadon_notedShadow(DIFFUSE_LIGHT, _lamp));
		DIFFUSE_LIGHT += celadon_noteOf(_lamp, celadon_shadowAlone(_lamp, celadon_lookup, ATTENUATION) * _fade);
		_hasNews = true;
	}
#endif
	if (_hasNews) {
		Host _host = celadon_host(INV_VIEW_MATRIX, PROJECTION_MATRIX, VIEWPORT_SIZE);
#ifdef CELADON_FOLLOWS_HEAD
		_host.head = celadon_findHead(MODEL_MATRIX);
#endif
		_host.fragCoord = vec4(celadon_flipped(SCREEN_UV) * VIEWPORT_SIZE, 1.0 - FRAGCOORD.z, FRAGCOORD.w);
		_host.frontFacing = celadon_facing > 0.0;
		_host.sunShadow = 1.0 - DIFFUSE_LIGHT.r;
		_host.shadowNotes = DIFFUSE_LIGHT;
		vec4 _color = celadon_draw(_host, celadon_unshadowed.a);
		SPECULAR_LIGHT = _color.rgb - celadon_unshadowed.rgb;
#if defined(CELADON_BLENDS) || defined(CELADON_AMENDS)
		ALPHA = _color.a;
#endif
	}
}
#endif
