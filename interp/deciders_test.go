package interp_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A slow loop changes little but a count for thousands of iterations, and ends once its first
// variable is not 0. Some of its variables are in registers, and the rest in the buffer.
type slowLoop []assignment

const (
	slowRegisters, slowVariables = 5, 7
	slowCount                    = 1
)

type slowState [slowVariables]uint64

// An assignment is: if every condition holds, to = from + addend.
type assignment struct {
	conditions []atLeast
	to, from   int
	addend     uint64
}

type atLeast struct {
	variable int
	bound    uint64
}

func newSlowLoop(random *rand.Rand) slowLoop {
	loop := slowLoop{{to: slowCount, from: slowCount, addend: 1}}
	for range 2 + random.IntN(5) {
		a := assignment{to: random.IntN(slowVariables), from: random.IntN(slowVariables), addend: random.Uint64N(2)}
		for range random.IntN(3) {
			a.conditions = append(a.conditions, atLeast{random.IntN(slowVariables), max(1, 5000*random.Uint64N(3))})
		}
		loop = append(loop, a)
	}
	return loop
}

// evaluate returns the state after at most so many iterations, and how many there were.
func (l slowLoop) evaluate(limit int) (state slowState, iterations int) {
	fails := func(c atLeast) bool { return state[c.variable] < c.bound }
	for ; state[0] == 0 && iterations < limit; iterations++ {
		for _, a := range l {
			if !slices.ContainsFunc(a.conditions, fails) {
				state[a.to] = state[a.from] + a.addend
			}
		}
	}
	return state, iterations
}

func (l slowLoop) text() string {
	var out strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) }
	pointer := func(variable int) string {
		if variable < slowRegisters {
			return fmt.Sprintf("ptr %%v%d", variable)
		}
		return fmt.Sprintf("ptr addrspace(1) %%m%d", variable)
	}
	for v := range slowVariables {
		line("%%m%d = getelementptr i64, ptr addrspace(1) %%m, i64 %[1]d", v)
		line("%%v%d = alloca i64\nstore i64 0, ptr %%v%[1]d", v)
	}
	line("br label %%s0")
	for i, a := range l {
		line("s%d:", i)
		for j, c := range a.conditions {
			name := fmt.Sprint(i, ".", j)
			line("%%x%s = load i64, %s", name, pointer(c.variable))
			line("%%c%s = icmp uge i64 %%x%[1]s, %d", name, c.bound)
			line("br i1 %%c%s, label %%then%[1]s, label %%s%d\nthen%[1]s:", name, i+1)
		}
		line("%%from%d = load i64, %s", i, pointer(a.from))
		line("%%sum%d = add i64 %%from%[1]d, %d", i, a.addend)
		line("store i64 %%sum%d, %s\nbr label %%s%d", i, pointer(a.to), i+1)
	}
	line("s%d:\n%%first = load i64, ptr %%v0\n%%again = icmp eq i64 %%first, 0", len(l))
	line("br i1 %%again, label %%s0, label %%done\ndone:")
	for v := range slowRegisters {
		line("%%last%d = load i64, ptr %%v%[1]d\nstore i64 %%last%[1]d, ptr addrspace(1) %%m%[1]d", v)
	}
	return kernel(out.String() + "ret void")
}

func TestSlowLoopThatEndsIsNoHang(t *testing.T) {
	const shortest, longest = 4000, 20000
	rapid.Check(t, func(property *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(property, "seed"), 0))
		var loop slowLoop
		var want slowState
		for iterations := 0; iterations < shortest || iterations == longest; {
			loop = newSlowLoop(random)
			want, iterations = loop.evaluate(longest)
		}
		got, findings := everyWay(t, loop.text(), 1, 1, slowVariables)
		if len(findings) > 0 || slowState(got) != want {
			property.Fatalf("got %v and %v, want %v from\n%s", got, kinds(findings), want, loop.text())
		}
	})
}
