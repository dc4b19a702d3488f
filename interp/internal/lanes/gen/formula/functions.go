package formula

// Function is a mathematical function of one or two floats.
type Function struct {
	Name   string
	unary  func(precision, value) value
	binary func(_ precision, _, _ value) value
}

// Functions returns every function.
func Functions() []Function {
	one := func(name string, f func(precision, value) value) Function { return Function{Name: name, unary: f} }
	two := func(name string, f func(_ precision, _, _ value) value) Function {
		return Function{Name: name, binary: f}
	}
	return []Function{
		one("Exp", precision.exp), one("Exp2", precision.exp2), one("Exp10", precision.exp10), one("Expm1", precision.expm1),
		one("Log", precision.log), one("Log2", precision.log2), one("Log10", precision.log10), one("Log1p", precision.log1p),
		two("Pow", precision.pow), two("Powr", precision.powr), two("Pown", precision.pow), two("Rootn", precision.rootn),
		one("Cbrt", precision.cbrt), two("Hypot", precision.hypot), two("Fmod", precision.fmod),
		one("Sin", precision.sin), one("Cos", precision.cos), one("Tan", precision.tan),
		one("Sinpi", precision.sinpi), one("Cospi", precision.cospi), one("Tanpi", precision.tanpi),
		one("Asin", precision.asin), one("Acos", precision.acos), one("Atan", precision.atan), two("Atan2", precision.atan2),
		one("Asinpi", precision.asinpi), one("Acospi", precision.acospi), one("Atanpi", precision.atanpi),
		two("Atan2pi", precision.atan2pi),
		one("Sinh", precision.sinh), one("Cosh", precision.cosh), one("Tanh", precision.tanh),
		one("Asinh", precision.asinh), one("Acosh", precision.acosh), one("Atanh", precision.atanh),
		one("Erf", precision.erf), one("Erfc", precision.erfc), one("Tgamma", precision.tgamma), one("Lgamma", precision.lgamma),
	}
}

// Signature gives the types of the operands and the result, with F for the float type.
func (f Function) Signature() string {
	switch {
	case f.unary != nil:
		return "F F"
	case f.Name == "Pown" || f.Name == "Rootn":
		return "F int32 F"
	}
	return "F F F"
}

// Program returns the steps of the function for a result of 32 or 64 bits. The last is the result.
func (f Function) Program(width int) []*Node {
	a, b := &Node{Step: Input}, &Node{Step: Input, Bits: 1}
	if f.unary != nil {
		return Schedule(f.unary(precision(width), a))
	}
	return Schedule(f.binary(precision(width), a, b))
}
