package call

import (
	"runtime"
	"testing"

	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// panicOf returns what a checked entry panics with, for a call that takes a float and returns one.
func panicOf(entry Entry) (cause any) {
	defer func() { cause = recover() }()
	c := &Call{Builder: emit.NewBuilder(), Result: []emit.Type{emit.F32}}
	Checked(mangling.Signature{Name: "f"}, entry)(c.WithScalars(c.Float(emit.F32, 1)))
	return nil
}

func TestMisfitsAreRefused(t *testing.T) {
	const want = emit.Refusal("the built-in f has no form that takes (float) and returns float")
	for name, entry := range map[string]Entry{
		"a missing argument":     func(c *Call) []emit.Value { return c.Arg(1) },
		"another domain":         Unary(Integers, (*Call).Popcount),
		"a view of the call":     func(c *Call) []emit.Value { return c.WithoutFirstArg().Arg(0) },
		"another result":         NoEffect,
		"the builder's mismatch": Unary(Floats, func(c *Call, x emit.Value) emit.Value { return c.Bitcast(x, emit.I64) }),
	} {
		if got := panicOf(entry); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAFaultyEntryIsNotBlamedOnTheUser(t *testing.T) {
	unchecked := func(c *Call) []emit.Value { return c.Args[1] }
	if _, ours := panicOf(unchecked).(runtime.Error); !ours {
		t.Errorf("an index out of range became %v", panicOf(unchecked))
	}
	if got := panicOf(func(*Call) []emit.Value { panic("unreachable") }); got != "unreachable" {
		t.Errorf("a panic became %v", got)
	}
}
