package race_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/race"
)

func TestMain(m *testing.M) { testenv.Seed(m, 1800) }

// The oracle gives every work-item a full vector clock for each space, and compares every pair of accesses.

type vector [maxItems]int

func (v *vector) join(w vector) {
	for i := range v {
		v[i] = max(v[i], w[i])
	}
}

type access struct {
	*statement
	item, offset, value int
	clock               vector
}

// A release is a clock on offer to those in its maker's team at a scope.
type release struct {
	item, space int
	scope       memory.Scope
	clock       vector
	crosses     bool // it passes through an atomic of the other space, or may
}

type oracle struct {
	*kernel
	clocks [maxItems][2]vector
	// seen is what relaxed reads saw, and offered what cumulative fences released before a barrier.
	seen, offered, unrelayed [maxItems][2]vector
	fenced, pending          [maxItems][]release
	locations                map[[3]int][]release
	accesses                 [cells / 2][]access // by eight bytes, which none straddles
}

func (o *oracle) together(a, b int, scope memory.Scope) bool {
	return scope == memory.ScopeDevice || a/o.size == b/o.size && (scope == memory.ScopeGroup || a%o.size/o.subGroupSize == b%o.size/o.subGroupSize)
}

func (o *oracle) tick(item int) {
	o.clocks[item][0][item]++
	o.clocks[item][1][item]++
}

func fences(flags, space int) bool { return flags&(2>>space) != 0 }

// meaning returns a statement as the language takes it.
func (k *kernel) meaning(s statement) *statement {
	if k.cuda && s.volatile && s.space == 0 {
		s.kind += atomicLoad
		s.order, s.scope = memory.Relaxed, memory.ScopeDevice
	}
	return &s
}

func (o *oracle) fence(s *statement, item int) {
	both := s.flags == 3
	cumulative := s.order&memory.Sequential != 0 && s.scope == memory.ScopeDevice
	for _, r := range o.pending[item] {
		if s.order&memory.Acquire != 0 && fences(s.flags, r.space) && (both || !r.crosses) && o.together(item, r.item, min(r.scope, s.scope)) {
			o.clocks[item][r.space].join(r.clock)
		}
	}
	for space := range 2 {
		if !fences(s.flags, space) {
			continue
		}
		if cumulative {
			o.clocks[item][space].join(o.seen[item][space])
			o.unrelayed[item][space] = o.clocks[item][space]
		}
		if s.order&memory.Release != 0 {
			o.fenced[item] = append(o.fenced[item], release{item, space, s.scope, o.clocks[item][space], both})
		}
	}
}

func (o *oracle) step(s *statement, item, iteration int) {
	local, group := item%o.size, item/o.size
	o.tick(item)
	if s.kind == fence {
		o.fence(s, item)
		return
	}
	offset := s.index.at(local, group, iteration) * s.size
	value := s.value.at(local, group, iteration)
	if s.packed {
		value <<= 8 * (s.size - 1)
	}
	clock := o.clocks[item][s.space]
	if s.volatile {
		clock.join(o.seen[item][s.space])
	}
	o.accesses[offset/8] = append(o.accesses[offset/8], access{s, item, offset, value, clock})
	if s.kind < atomicLoad {
		return
	}
	at := [3]int{s.space, offset, s.space * group}
	if s.kind == atomicStore {
		o.locations[at] = slices.DeleteFunc(o.locations[at], func(r release) bool { return r.item != item })
	} else {
		o.read(s, item, o.locations[at])
	}
	if s.kind != atomicLoad {
		o.locations[at] = append(o.locations[at], o.write(s, item)...)
	}
}

// crosses reports whether a space's clock is foreign to an atomic.
func (o *oracle) crosses(s *statement, space int) bool { return !o.cuda && space != s.space }

func (o *oracle) read(s *statement, item int, there []release) {
	for _, r := range there {
		r.scope, r.crosses = min(r.scope, s.scope), o.crosses(s, r.space)
		if !o.together(item, r.item, r.scope) {
			continue
		}
		o.pending[item] = append(o.pending[item], r)
		if !r.crosses {
			o.seen[item][r.space].join(r.clock)
		}
		if s.order&memory.Acquire != 0 && (!r.crosses || s.order&memory.Sequential != 0) {
			o.clocks[item][r.space].join(r.clock)
		}
	}
}

func (o *oracle) write(s *statement, item int) (released []release) {
	for _, r := range o.fenced[item] {
		r.scope = min(r.scope, s.scope)
		if r.crosses || !o.crosses(s, r.space) {
			released = append(released, r)
		}
	}
	for space := range 2 {
		if !o.crosses(s, space) {
			released = append(released, release{item: item, space: space, scope: s.scope, clock: o.offered[item][space]})
		}
		if s.order&memory.Release != 0 && (!o.crosses(s, space) || s.order&memory.Sequential != 0) {
			released = append(released, release{item: item, space: space, scope: s.scope, clock: o.clocks[item][space]})
		}
	}
	return released
}

func (o *oracle) passBarrier(s *statement, group int) {
	before := o.clocks
	scope := map[kind]memory.Scope{barrier: memory.ScopeGroup, subGroupBarrier: memory.ScopeSubGroup, pairBarrier: memory.ScopeSubGroup}[s.kind]
	for a := group * o.size; a < (group+1)*o.size; a++ {
		for b := range o.groups * o.size {
			for space := range 2 {
				if !o.together(a, b, scope) || s.kind == pairBarrier && a != b && (a%o.size)^(b%o.size) != s.pairing {
					continue
				}
				o.seen[a][space].join(o.seen[b][space])
				o.offered[a][space].join(o.offered[b][space])
				o.offered[a][space].join(o.unrelayed[b][space])
				if fences(s.flags, space) {
					o.clocks[a][space].join(before[b][space])
				}
			}
		}
	}
}

func (a *access) writes() bool { return a.kind != load && a.kind != atomicLoad }

func (o *oracle) race(a, b *access) bool {
	from, to := max(a.offset, b.offset), min(a.offset+a.size, b.offset+b.size)
	sameValue := a.kind == store && b.kind == store && !o.strict
	for i := from; i < to; i++ {
		sameValue = sameValue && byte(a.value>>(8*(i-a.offset))) == byte(b.value>>(8*(i-b.offset)))
	}
	return a.item != b.item && a.space == b.space && from < to && (a.space == 0 || o.together(a.item, b.item, memory.ScopeGroup)) &&
		(a.writes() || b.writes()) && !sameValue && b.clock[a.item] < a.clock[a.item] &&
		(a.kind < atomicLoad || b.kind < atomicLoad || !o.together(a.item, b.item, min(a.scope, b.scope)))
}

// races returns the pairs of lines that race, when groups run in order and work-items in lockstep.
func (k *kernel) races() map[[2]int]bool {
	o := &oracle{kernel: k, locations: map[[3]int][]release{}}
	for group := range k.groups {
		for iteration := range k.iterations {
			for i := range k.statements {
				s := k.meaning(k.statements[i])
				for local := range k.size {
					if s.guard.at(local, group, iteration) != 0 {
						continue
					}
					if s.kind < barrier {
						o.step(s, group*k.size+local, iteration)
					} else if local == 0 {
						o.passBarrier(s, group)
					}
				}
			}
		}
	}
	races := map[[2]int]bool{}
	for _, accesses := range &o.accesses {
		for i := range accesses {
			for j := range i {
				if a, b := &accesses[j], &accesses[i]; o.race(a, b) {
					races[[2]int{min(a.line, b.line), max(a.line, b.line)}] = true
				}
			}
		}
	}
	return races
}

func TestAgreesWithHappensBefore(t *testing.T) {
	var clean, racy int
	rapid.Check(t, func(t *rapid.T) {
		k := draw(t)
		text := k.text()
		want, loaded := k.races(), irtest.Load(t, text)
		for _, options := range []interp.Options{
			{Threads: 1}, {Threads: 3, BatchLanes: 1}, {Threads: 2, BatchLanes: 2 * k.size}, {Threads: 1, Eager: true},
			{Threads: 2, BatchLanes: 1, Restart: func() {}, Exclusive: true}, {Threads: 1, Restart: func() {}, Exclusive: true},
		} {
			limits := race.UsualLimits
			if options.Threads == 2 || (options.Eager || options.Exclusive) && k.size%2 == 0 {
				limits = race.TightLimits
			}
			race.SetLimits(t, limits)
			options.Plugins, options.SubGroupSize = []plugins.Plugin{race.Plugin{Strict: k.strict}}, k.subGroupSize
			got := map[[2]int]bool{}
			for _, f := range loaded.MustLaunch(t, irtest.Line(uint64(k.groups*k.size), uint64(k.size)), options, make([]uint64, cells/2)).Findings {
				a, b := f.Locations[0].Line, f.Locations[1].Line
				got[[2]int{min(a, b), max(a, b)}] = true
			}
			if !maps.Equal(got, want) {
				t.Fatalf("%+v\nbatches of %d: got %v, want %v", k, options.BatchLanes, slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want)))
			}
		}
		if len(want) == 0 {
			clean++
		} else {
			racy++
		}
	})
	if !t.Failed() && min(clean, racy) < (clean+racy)/5 {
		t.Errorf("the generator is lopsided: %d clean kernels and %d racy ones", clean, racy)
	}
}
