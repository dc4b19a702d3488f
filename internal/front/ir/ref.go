package ir

// A piece is what a Ref can lead to.
type piece interface {
	Module | Function | Global | Block | Instr
}

// Ref ties a public type to the piece of IR that it describes. The type embeds it under an
// unexported name, so that only code which can import this package reaches the IR.
type Ref[T piece] struct{ target *T }

func (r *Ref[T]) ref() *Ref[T] { return r } //nolint:unused // it is called through Referrer

// A Referrer embeds a Ref.
type Referrer[T piece] interface{ ref() *Ref[T] }

// Of returns the IR that a value describes: the module of a program, the instruction of a site.
func Of[T piece](r Referrer[T]) *T { return r.ref().target }

// Tie says which IR a value describes.
func Tie[T piece](r Referrer[T], target *T) {
	r.ref().target = target
}
