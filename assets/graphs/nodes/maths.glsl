// @inline Arithmetic. A node of these takes the width of its widest input.

/// A + B.
genType add(genType a, genType b) { return a + b; }

/// A − B.
genType subtract(genType a, genType b) { return a - b; }

/// A × B.
/// @default a=1 b=1
genType multiply(genType a, genType b) { return a * b; }

/// A ÷ B.
/// @default b=1
genType divide(genType a, genType b) { return a / b; }

/// A × B + C.
/// @default b=1
genType multiplyAdd(genType a, genType b, genType c) { return a * b + c; }

/// Changes the sign.
genType negate(genType value) { return -value; }

/// Inverts a value from 0 to 1.
genType oneMinus(genType value) { return 1.0 - value; }

/// A positive base to a power.
/// @default exponent=2
genType power(genType base, genType exponent) { return pow(max(base, 1e-6), exponent); }

/// The square root, or 0 for a negative value.
genType squareRoot(genType value) { return sqrt(max(value, 0.0)); }

/// Drops the sign.
genType absolute(genType value) { return abs(value); }

/// −1, 0 or 1.
genType sign(genType value) { return sign(value); }

/// The smaller of two.
genType minimum(genType a, genType b) { return min(a, b); }

/// The larger of two.
genType maximum(genType a, genType b) { return max(a, b); }

/// Keeps a value between two limits.
/// @default high=1
genType clamp(genType value, genType low, genType high) { return clamp(value, low, high); }

/// Keeps a value between 0 and 1.
genType saturate(genType value) { return clamp(value, 0.0, 1.0); }

/// Mixes from A at 0 to B at 1.
/// @default b=1 amount=0.5
genType lerp(genType a, genType b, genType amount) { return mix(a, b, amount); }

/// 0 below the edge and 1 from it on.
/// @default edge=0.5
genType step(genType edge, genType value) { return step(edge, value); }

/// Eases from 0 to 1 between two edges.
/// @default high=1
genType smoothstep(genType low, genType high, genType value) { return smoothstep(low, high, value); }

/// Carries a value from one range to another.
/// @default fromLow=-1 fromHigh=1 toHigh=1
genType remap(genType value, genType fromLow, genType fromHigh, genType toLow, genType toHigh) {
  return mix(toLow, toHigh, (value - fromLow) / (fromHigh - fromLow));
}

/// The nearest whole number.
genType round(genType value) { return round(value); }

/// Rounds down.
genType floor(genType value) { return floor(value); }

/// Rounds up.
genType ceiling(genType value) { return ceil(value); }

/// What is left after rounding down.
genType fraction(genType value) { return fract(value); }

/// The remainder of A ÷ B.
/// @default b=1
genType modulo(genType a, genType b) { return mod(a, b); }

/// Of an angle in radians.
genType sine(genType angle) { return sin(angle); }

/// Of an angle in radians.
genType cosine(genType angle) { return cos(angle); }

/// The angle of a point, in radians.
/// @default x=1
genType arctangent(genType y, genType x) { return atan(y, x); }

/// Degrees to radians.
genType radians(genType degrees) { return radians(degrees); }

/// How much a value changes from this pixel to the next.
genType pixelChange(genType value) { return fwidth(value); }
