// @inline Vector maths, and taking vectors apart.

/// The dot product. For unit vectors it is the cosine between them, as in N·L.
float dot(genType a, genType b) { return dot(a, b); }

/// The cross product.
vec3 cross(vec3 a, vec3 b) { return cross(a, b); }

/// The same direction with length 1.
genType normalize(genType value) { return value * inversesqrt(max(dot(value, value), 1e-20)); }

/// How long a vector is.
float length(genType value) { return length(value); }

/// Between two points.
float distance(genType a, genType b) { return distance(a, b); }

/// Mirrors a direction in a surface.
vec3 reflect(vec3 incoming, vec3 normal) { return reflect(incoming, normal); }

/// 0 facing the eye, rising to 1 at the contour.
/// @default power=3
float fresnel(vec3 normal, vec3 view, float power, Surface s) { return pow(clamp(1.0 - dot(normal, view), 1e-6, 1.0), power); }

/// A vector's components.
/// @outputs xyzw
/// @default value=0,0
genType split(genType value) { return value; }

/// A vector of two numbers.
vec2 combine2(float x, float y) { return vec2(x, y); }

/// A vector of three numbers.
vec3 combine3(float x, float y, float z) { return vec3(x, y, z); }

/// A vector of four numbers, or a colour with alpha.
/// @default w=1
vec4 combine4(vec3 xyz, float w) { return vec4(xyz, w); }
