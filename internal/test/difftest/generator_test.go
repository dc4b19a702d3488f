package difftest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Sizes of the buffers that every kernel takes, in bytes.
const (
	inputSize    = 2048
	cellSize     = 1024 // at most, for each work-item
	countersSize = 80
)

// preamble starts every file of kernels. GID counts work-items group by group.
const preamble = `#define SIZE (get_local_size(0) * get_local_size(1))
#define LID (get_local_id(0) + get_local_id(1) * get_local_size(0))
#define GID (LID + SIZE * (get_group_id(0) + get_group_id(1) * get_num_groups(0)))
`

// A kernel stores for each work-item a hash of the path that it took and of all its variables.
type kernel struct {
	name, source  string
	global, local [2]int
}

func (k kernel) items() int { return k.global[0] * k.global[1] }

type helper struct {
	name   string
	result *ctype
	params []place // those with a space are pointers, and may be null
}

type generator struct {
	*rand.Rand
	kernel
	text        strings.Builder
	names       int
	aggregates  []*ctype
	helpers     []helper
	tile, cell  *ctype // each work-item owns one of each, in local and in global memory
	scope       []place
	budget      int // statements left before nesting stops
	hasBarriers bool
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) linef(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) fresh(prefix string) string {
	g.names++
	return fmt.Sprintf("%s%d_%s", prefix, g.names, g.name)
}

// generate returns the kernel of a seed. Kernels of different seeds may share a file.
func generate(seed int) kernel {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	g.name = fmt.Sprint("k", seed)
	g.local = pick(g, [2]int{1, 1}, [2]int{5, 1}, [2]int{8, 1}, [2]int{32, 1}, [2]int{64, 1}, [2]int{100, 1}, [2]int{4, 4}, [2]int{7, 3}, [2]int{16, 8})
	g.global = [2]int{g.local[0] * pick(g, 1, 2, 3, 5), g.local[1] * pick(g, 1, 1, 2)}
	for range g.IntN(3) {
		g.defineAggregate()
	}
	g.tile, g.cell = g.anyType(), g.anyType()
	for range g.IntN(3) {
		g.defineHelper()
	}
	g.defineKernel()
	g.source = g.text.String()
	return g.kernel
}

func (g *generator) defineHelper() {
	f := helper{name: g.fresh("f"), result: g.anyType()}
	for range 1 + g.IntN(3) {
		f.params = append(f.params, pick(g, place{t: g.anyType()}, place{t: g.anyType()},
			place{t: g.anyType(), space: "private"}, place{t: g.tile, space: "local"}, place{t: g.cell, space: "global"}))
	}
	g.scope = []place{{text: "h", t: ulongType, fixed: true}}
	g.budget = 3
	params, guard := "global const ulong *in, global uint *counters", "0"
	var pointees []place
	for _, p := range f.params {
		name := g.fresh("p")
		if p.space == "" {
			params += fmt.Sprintf(", %v %s", p.t, name)
			g.scope = append(g.scope, place{text: name, t: p.t, space: "private"})
		} else {
			params += fmt.Sprintf(", %s %v *%s", p.space, p.t, name)
			guard += " || !" + name
			pointees = append(pointees, place{text: "(*" + name + ")", t: p.t, space: p.space})
		}
	}
	g.linef("%s %v %s(%s) {\nulong h = 1;", pick(g, "", "static inline", "__attribute__((noinline))"), f.result, f.name, params)
	g.linef("%v result = %s;\nif (%s) return result;", f.result, g.initializer(f.result), guard)
	g.scope = append(append(g.scope, place{text: "result", t: f.result, space: "private"}), pointees...)
	g.block(surroundings{depth: 2, jumps: []string{"return result;"}}, "")
	g.linef("atomic_add(counters, (uint)h);\nreturn %s;\n}", g.value(f.result))
	g.helpers = append(g.helpers, f)
}

func (g *generator) defineKernel() {
	g.scope = []place{{text: "h", t: ulongType, fixed: true}}
	g.budget = 12
	g.hasBarriers = g.chance(40)
	g.linef("kernel void %s(global const ulong *in, global %v *cells, global ulong *out, global uint *counters) {", g.name, g.cell)
	g.linef("local %v tile[%d];\nlocal uint tally;\nulong h = 0;", g.tile, g.local[0]*g.local[1])
	for _, p := range []place{{text: "tile[LID]", t: g.tile, space: "local"}, {text: "cells[GID]", t: g.cell, space: "global"}} {
		g.linef("%s = %s;", p.text, g.value(p.t))
		g.scope = append(g.scope, p)
	}
	if g.hasBarriers {
		g.linef("if (LID == 0) tally = 0;\nbarrier(CLK_LOCAL_MEM_FENCE);")
	}
	for range 2 + g.IntN(3) {
		g.declare()
	}
	for g.budget > 3 {
		g.statement(surroundings{together: g.hasBarriers})
	}
	g.block(surroundings{jumps: []string{"{ out[GID] = h; return; }"}}, "")
	for _, p := range g.scope {
		g.absorb(p.text, p.t)
	}
	g.linef("out[GID] = h;\n}")
}
