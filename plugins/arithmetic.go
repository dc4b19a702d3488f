package plugins

// An operation that has no defined result gives what a GPU gives, marked as undefined bits are. The
// marks travel with the value, and are announced where it is used.

// ArithmeticSubscriber is a plugin that wants Events.Arithmetic. That takes code lowered for the
// purpose, so it has to be known before Attach, where the plugin must also ask for Definedness.
type ArithmeticSubscriber interface {
	Marks() Marks
}

// Marks is a set of the results to mark.
type Marks uint8

// The results.
const (
	MarkUndefined      Marks = 1 << iota // of every ArithmeticKind but NotFinite
	MarkStoredOverflow                   // of a SignedOverflow too that can only be stored
	MarkNotFinite
)

// ArithmeticKind says what is wrong with an operation.
type ArithmeticKind uint8

// The kinds.
const (
	SignedOverflow ArithmeticKind = iota
	WrappedIndex                  // an unsigned product of an id and a size wraps, and is then widened
	QuotientOverflow
	Past24Bits // an operand of mul24 or mad24
	BadShift
	BadConversion
	NotFinite // a NaN or an infinity is made of other values
)

// Arithmetic says that Lanes use the marked result of the operation at Operation.
type Arithmetic struct {
	Event
	Use       Use
	Kind      ArithmeticKind
	Operation *Site
	// Name is the operation's symbol or function or, for a conversion, the type that it gives.
	Name string
	Bits int // of its result
	// Operands are those at fault, as text, in the given lane.
	Operands []string
	Lane     int
}
