package race

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// The sieve shows that no two owners, which are work-items, sub-groups or groups, conflict anywhere
// in a list of records. It first cuts the list into clusters whose ranges overlap. A cluster passes
// if nothing in it writes, or if its shapes give each lane bytes of its own. Only otherwise are its
// lanes looked at: writers stamp a table with their owner, and everyone checks the stamps.
type sieve struct {
	sorted  []*record
	windows []window
	condenser
	// A stamp is the generation, plus an owner, plus familyStamp times its usage's family.
	stamps     []uint32
	generation uint32
	keys       []int64 // the cell that each stamp is for, when they are hashed

	owners    [memory.ScopeDevice]owners
	passed    passedClusters
	ownership *ownership
	image     image
	patterns  [8]pattern
	next      int // the pattern to replace

	// sawSameValue says that two owners wrote one value to one place.
	sawSameValue bool
}

// A pass is how some records are to be sieved.
type pass struct {
	owners *owners
	// reach is the scope that an atomic must have to cover any two owners.
	reach memory.Scope
	// separate says that each group has its own copy of the area.
	separate bool
	// seeksSameValue asks for sawSameValue, and expectsSameValue says that it was set before.
	seeksSameValue, expectsSameValue bool
	// fail, if set, is given records that together touch every byte at which there may be a conflict.
	fail func(*record)
}

// A pattern is what some strides add in each lane of batches of some shape.
type pattern struct {
	strides workitem.Strides
	size    workitem.ID
	column  []int32
}

const (
	manyOwners   = workitem.MaxLanes
	familyStamp  = 2 * manyOwners
	familyStamps = 3 * familyStamp
	generations  = 4 * familyStamp
	maxGrain     = 4
)

// passes reports whether the records are sure to hold no conflict between owners.
func (s *sieve) passes(records []*record, p *pass) bool {
	s.sorted, s.sawSameValue = s.sorted[:0], false
	writes := false
	for _, r := range records {
		if !r.covered && (r.copy == 0 || p.reach == memory.ScopeDevice) {
			s.sorted = append(s.sorted, r)
			writes = writes || r.writes
		}
	}
	if !writes {
		return true
	}
	slices.SortFunc(s.sorted, func(a, b *record) int { return cmp.Compare(a.low, b.low) })
	passes := true
	for rest := s.sorted; len(rest) > 0 && (passes || p.fail != nil); {
		var n, used int
		high := rest[0].high
		for ; n < len(rest) && rest[n].low < high; n++ {
			high, used = max(high, rest[n].high), used|1<<rest[n].usage(p.reach)
		}
		seeks := used&(1<<flagWrite) != 0 && p.seeksSameValue && !s.sawSameValue
		risky := used&(1<<plainWrite) != 0 || used&(1<<atomicWrite) != 0 && used&(1<<plainRead) != 0 ||
			used&(1<<flagWrite) != 0 && used != 1<<flagWrite
		if (risky || seeks) && !s.clears(rest[:n], high, p, seeks) {
			passes = false
		}
		rest = rest[n:]
	}
	return passes
}

// clears tries each way of passing a cluster, the cheapest first.
func (s *sieve) clears(cluster []*record, high int64, p *pass, seeks bool) bool {
	isIrregular := slices.ContainsFunc(cluster, func(r *record) bool { return r.column != nil || int(r.count) < r.batch.Lanes })
	isOneLane := !slices.ContainsFunc(cluster, func(r *record) bool { return r.first != r.last || r.first != cluster[0].first })
	if isOneLane || !isIrregular && s.partitioned(cluster, p.separate) {
		return true
	}
	fingerprint := p.fingerprint(cluster, seeks)
	known := s.passed.entry(fingerprint)
	if *known == fingerprint {
		return true
	}
	if p.expectsSameValue && s.passesAgreed(cluster, high, p) {
		return true
	}
	isApart := isIrregular && s.partitioned(cluster, p.separate) || s.isOwned(cluster, high, p)
	if isApart || s.stamp(s.condense(cluster, p.reach), high, p, nil) {
		if !seeks || !s.sawSameValue {
			*known = fingerprint
		}
		return true
	}
	if !p.expectsSameValue && s.passesAgreed(cluster, high, p) {
		return true
	}
	if p.fail != nil {
		s.stamp(s.condense(cluster, p.reach), high, p, p.fail)
	}
	return false
}

func (s *sieve) isOwned(cluster []*record, high int64, p *pass) bool {
	summary := s.summarize(cluster, high)
	return summary != nil && s.stamp([]*record{summary}, summary.high, p, nil)
}

// passesAgreed sieves a cluster whose writes may all agree.
func (s *sieve) passesAgreed(cluster []*record, high int64, p *pass) bool {
	if !p.seeksSameValue && !p.expectsSameValue || !s.agree(cluster, high, p) {
		return false
	}
	if p.expectsSameValue && !slices.ContainsFunc(cluster, func(r *record) bool { return !r.writes }) {
		return true
	}
	flags := make([]*record, len(cluster))
	for i, r := range cluster {
		flag := *r
		flag.raisesFlag = r.writes
		flags[i] = &flag
	}
	return s.stamp(flags, high, p, nil)
}

// A table says how the offsets of a cluster become indexes of stamps.
type table struct {
	low      int64
	grain    uint8
	perGroup int64 // cells
	hashed   bool
}

// stamp stops at the first record that fails, unless it has a function to give each to.
func (s *sieve) stamp(cluster []*record, high int64, p *pass, fail func(*record)) bool {
	b := cluster[0].batch
	t := table{grain: maxGrain, low: high}
	for _, r := range cluster {
		t.grain, t.low = min(t.grain, r.grain), min(t.low, r.low)
	}
	t.low = t.low >> t.grain << t.grain
	cells, written := (high-t.low)>>t.grain+1, int64(0)
	if p.separate {
		t.perGroup, cells = cells, cells*int64(b.Groups)
	}
	for _, r := range cluster {
		if r.writes {
			written += int64(r.accesses()) * (r.size >> t.grain)
		}
	}
	t.hashed = cells > max(1<<16, 8*written)
	if t.hashed {
		cells = 2 << bits.Len64(uint64(written))
	}
	if cells > 1<<26 {
		for i := 0; fail != nil && i < len(cluster); i++ {
			fail(cluster[i])
		}
		return false
	}
	s.prepare(int(cells), t.hashed)
	passes := true
	onlyFlags := !slices.ContainsFunc(cluster, func(r *record) bool { return r.usage(p.reach) != flagWrite })
	for _, u := range [...]usage{plainWrite, atomicWrite, flagWrite, plainRead, atomicRead} {
		for _, r := range cluster {
			if onlyFlags && s.sawSameValue {
				return true
			}
			if r.usage(p.reach) != u || s.mark(r, u, &t, p.owners) {
				continue
			}
			if fail == nil {
				return false
			}
			fail(r)
			passes = false
		}
	}
	return passes
}

func (s *sieve) prepare(cells int, hashed bool) {
	if cap(s.stamps) < cells+1 {
		s.stamps = make([]uint32, max(cells+1, 2*cap(s.stamps)))
	}
	s.generation += generations
	if s.generation == 0 {
		clear(s.stamps[:cap(s.stamps)])
		s.generation = generations
	}
	s.stamps = s.stamps[:cells+1]
	if hashed {
		s.keys = append(s.keys[:0], make([]int64, cells)...)
	}
}

// offsets returns a record's column, from its first lane on, even if it has only strides.
func (s *sieve) offsets(r *record) []int32 {
	if r.column != nil {
		return r.column
	}
	b := r.batch
	for i := range s.patterns {
		if p := &s.patterns[i]; p.strides.Equal(&r.strides) && p.size == b.Size && len(p.column) >= b.Lanes {
			return p.column[r.first:]
		}
	}
	p := &s.patterns[s.next]
	s.next = (s.next + 1) % len(s.patterns)
	*p = pattern{strides: r.strides, size: b.Size, column: p.column[:0]}
	for _, c := range b.Coordinates[:b.Lanes] {
		p.column = append(p.column, int32(r.strides.At(c)))
	}
	return p.column[r.first:]
}

// slot finds a key's stamp by open addressing. A key that nothing writes gets the spare last one.
func (s *sieve) slot(key int64, add bool) int64 {
	mask := uint64(len(s.keys) - 1)
	for i := uint64(key) * 0x9e3779b97f4a7c15 >> 32 & mask; ; i = (i + 1) & mask {
		switch s.keys[i] {
		case 0:
			if !add {
				return int64(len(s.keys))
			}
			s.keys[i] = key
			return int64(i)
		case key:
			return int64(i)
		}
	}
}

// mark checks the stamps of a record's cells, and for a write leaves its own. Plain writes come
// first, then other writes, then reads.
func (s *sieve) mark(r *record, u usage, t *table, o *owners) bool {
	var clash uint32
	if t.hashed || r.repeats > 1 || u.family() != noFamily {
		r.each(func(lane, _ int, offset int64) {
			first := (offset-t.low)>>t.grain + t.perGroup*int64(o.of[lane].group)
			for cell := first; cell < first+r.size>>t.grain; cell++ {
				index := cell
				if t.hashed {
					index = s.slot(cell+1, u.writes())
				}
				clash |= s.markOne(&s.stamps[index], s.generation+uint32(o.of[lane].owner), u)
			}
		})
		return clash == 0
	}
	column := s.offsets(r)
	for part := int64(0); part < r.size; part += 1 << t.grain {
		clash |= s.markPlain(r, column, int32(r.base+part-t.low), t, o, u.writes())
	}
	return clash == 0
}

// markOne returns something other than 0 if a stamp is in the way.
func (s *sieve) markOne(cell *uint32, own uint32, u usage) (clash uint32) {
	stamp := *cell
	fresh, owner := stamp < s.generation, stamp&^familyStamps
	family := uint32(u.family()) * familyStamp
	akin := family != 0 && stamp&familyStamps == family
	switch {
	case !u.writes():
	case fresh:
		*cell = own | family
	case !akin:
		*cell = own
	case owner != own:
		*cell = s.generation + manyOwners | family
		s.sawSameValue = s.sawSameValue || u == flagWrite
	}
	if fresh || akin {
		return 0
	}
	return owner ^ own
}

// markPlain is markOne for one cell in each lane of a plain access. It is where a clean kernel with
// irregular indexes spends its time.
func (s *sieve) markPlain(r *record, column []int32, base int32, t *table, o *owners, writes bool) (clash uint32) {
	stamps, generation := s.stamps, s.generation
	grain, perGroup := t.grain&31, int32(t.perGroup)
	of := o.of
	first := int(r.first)
	for i := first / 64; i <= int(r.last)/64; i++ {
		for word := r.lanes[i]; word != 0; word &= word - 1 {
			lane := (i*64 + bits.TrailingZeros64(word)) & (workitem.MaxLanes - 1)
			cell := &stamps[(base+column[lane-first])>>grain+perGroup*int32(of[lane].group)]
			own, stamp := generation+uint32(of[lane].owner), *cell
			// A stamp of an earlier generation is less, which makes the mask zero.
			clash |= (stamp&^familyStamps ^ own) &^ uint32((int64(stamp)-int64(generation))>>32)
			if writes {
				*cell = own
			}
		}
	}
	return clash
}
