package profile

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/memory"
)

const noWaste = numMetrics

// waste returns the metric that wastes most, if that is at least a tenth of the cost.
func (c *Counts) waste() Metric {
	wasted := Counts{
		IdleLanes:       int64(ratio(c[IdleLanes], c[IdleLanes]+c[Instructions]) * float64(c[WarpInstructions])),
		ExcessSectors:   sectorCost * c[ExcessSectors],
		BankConflicts:   bankConflictCost * c[BankConflicts],
		AtomicConflicts: atomicConflictCost * c[AtomicConflicts],
	}
	if most := slices.Max(wasted[:]); most > 0 && 10*most >= c.Cost() {
		return Metric(slices.Index(wasted[:], most))
	}
	return noWaste
}

// Hint says what wastes most on the line, and what to try.
func (l *Line) Hint() string {
	c := &l.Counts
	switch c.waste() {
	case ExcessSectors:
		return fmt.Sprintf("a warp touches %.1f sectors where %.1f would do%s; %s",
			ratio(c[Sectors], c[GlobalRequests]), ratio(c[Sectors]-c[ExcessSectors], c[GlobalRequests]),
			l.spacing(memory.Global), l.coalescingAdvice())
	case BankConflicts:
		return fmt.Sprintf("bank conflicts add %.1f passes to each access%s; "+
			"pad the array's rows, or reorder its elements, so that a warp's words fall in different banks",
			ratio(c[BankConflicts], c[LocalRequests]), l.spacing(memory.Local))
	case AtomicConflicts:
		return percent(c[AtomicConflicts], c[Atomics]) + " of the atomic operations wait for another of their warp on the same address; " +
			l.dialect.Words("combine the values within the sub-group or work-group first")
	case IdleLanes:
		return idleShare(c) + " of the lanes are idle, since their warps diverge; " +
			l.dialect.Words("give neighbouring work-items the same branches and loop counts")
	}
	return l.hintWithoutWaste()
}

// coalescingAdvice tells lanes that are apart from those that are side by side, and only start badly.
func (l *Line) coalescingAdvice() string {
	if p := l.worstIn(memory.Global); p != nil {
		s := p.spread()
		switch adjacent := s.step == p.Size; {
		case adjacent && s.regular:
			return fmt.Sprintf("let a warp's accesses start at a multiple of %d bytes", sectorSize)
		case adjacent:
			return fmt.Sprintf("let each run of neighbouring lanes fill whole sectors of %d bytes", sectorSize)
		}
	}
	return l.dialect.Words("let neighbouring work-items access neighbouring elements, or go through ") +
		l.dialect.SpaceName(memory.Local) + " memory"
}

func (l *Line) hintWithoutWaste() string {
	switch c := &l.Counts; {
	case c[WarpInstructions] > 0 && c[Instructions]+c[IdleLanes] == c[WarpInstructions]:
		return l.dialect.Words("each warp has a single work-item; a GPU needs larger work-groups")
	case sectorCost*c[Sectors] > c[WarpInstructions]:
		return "the accesses are coalesced; only moving fewer bytes would help"
	case c[Barriers] > 0:
		return "little is wasted here; only passing fewer barriers would help"
	}
	return "little is wasted here; only running it less often would help"
}

// worstIn returns the line's most wasteful access to a space, or nil.
func (l *Line) worstIn(space memory.Space) *Pattern {
	for i, p := range l.Patterns {
		if p.Space == space && p.Waste > 0 {
			return &l.Patterns[i]
		}
	}
	return nil
}

// spacing describes the worst access to a space: ": the lanes are 512 bytes apart in out".
func (l *Line) spacing(space memory.Space) string {
	p := l.worstIn(space)
	if p == nil {
		return ""
	}
	return fmt.Sprintf(": the lanes are %v in %s", p.spread(), p.Object)
}

// A spread says how the addresses of a warp's lanes follow each other.
type spread struct {
	lanes, addresses int   // neighbours at one address count as one address
	step             int64 // between most neighbouring addresses, or 0 if there is none
	regular          bool  // the step is between all of them
}

func (p *Pattern) spread() spread {
	offsets := slices.DeleteFunc(slices.Clone(p.Offsets), func(offset int64) bool { return offset < 0 })
	s := spread{lanes: len(offsets)}
	offsets = slices.Compact(offsets)
	s.addresses = len(offsets)
	steps := map[int64]int{}
	for i := 1; i < len(offsets); i++ {
		steps[offsets[i]-offsets[i-1]]++
	}
	for step, n := range steps {
		if 2*n > s.addresses-1 {
			s.step = max(step, -step)
			s.regular = n == s.addresses-1
		}
	}
	return s
}

// String is to follow "the lanes are".
func (s spread) String() string {
	apart := usertext.Count(s.step, "byte") + " apart"
	if !s.regular {
		apart = "mostly " + apart
	}
	switch {
	case s.addresses <= 1:
		return "at one address"
	case s.step == 0:
		return "scattered"
	case s.addresses < s.lanes:
		return fmt.Sprintf("at %d addresses that are %s", s.addresses, apart)
	}
	return apart
}
