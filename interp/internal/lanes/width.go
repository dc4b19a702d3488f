package lanes

// The table lists the integer operations first, each in 32 bits and then in 64. Only Wide and the
// methods here rest on that.

// IsInteger reports whether op works on integers of one width, and comes in both.
func (op Op) IsInteger() bool { return op < FAdd32 }

// Narrow returns the 32-bit form of an integer operation, and any other as it is.
func (op Op) Narrow() Op {
	if op.IsInteger() {
		return op &^ 1
	}
	return op
}
