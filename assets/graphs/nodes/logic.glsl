// @inline Tests that run for each pixel. A keyword is free, where the answer is the same everywhere.

/// Whether A is below B.
bool compareLess(float a, float b) { return a < b; }

/// Whether A is above B.
bool compareGreater(float a, float b) { return a > b; }

/// Whether A equals B.
bool compareEqual(float a, float b) { return abs(a - b) < 1e-5; }

/// A and B.
bool both(bool a, bool b) { return a && b; }

/// A or B.
bool either(bool a, bool b) { return a || b; }

/// Not.
bool opposite(bool value) { return !value; }

/// Chooses one of two values.
/// @default ifTrue=1
genType select(bool condition, genType ifTrue, genType ifFalse) { return condition ? ifTrue : ifFalse; }
