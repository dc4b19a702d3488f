package monitor

import (
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/cuda/pages"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/memory"
)

// An area is the pages of a monitored object, each protected as far as the claims on it need.
type area struct {
	object  *memory.Object
	faults  Faults
	aliased bool                     // commands reach its bytes at another address
	start   cu.Address               // of its first page
	length  int                      // in pages; 0 once it is forgotten
	pages   []page                   // nil until it has had a claim
	lifts   int                      // running commands that need all its pages open
	claims  hazard.RangeTree[*claim] // by the hull of their bytes
}

// A page counts the claims on it.
type page struct{ readers, writers int32 }

func (p page) protection() Protection {
	switch {
	case p.writers > 0:
		return Closed
	case p.readers > 0:
		return ReadOnly
	}
	return Open
}

type claim struct {
	hazard.Use
	area  *area
	by    *Command
	entry *hazard.Interval[*claim] // in area.claims
}

func newArea(object *memory.Object, faults Faults) *area {
	start, end := object.HostAddress, object.HostAddress+uint64(object.Size())
	aliased := hostptr.Of(object.Bytes()) != cu.Address(start)
	if aliased {
		end += pages.Size - 1
	} else {
		start += pages.Size - 1
	}
	first := start / pages.Size
	length := max(int(end/pages.Size-first), 0)
	return &area{object: object, faults: faults, aliased: aliased, start: cu.Address(first * pages.Size), length: length}
}

func (a *area) claim(by *Command, use hazard.Use) *claim {
	if a.pages == nil {
		a.pages = make([]page, a.length)
	}
	a.count(use, 1)
	held := &claim{Use: use, area: a, by: by}
	held.entry = a.claims.Add(use.Bytes.Hull(), held)
	return held
}

func release(claims []*claim) {
	for _, held := range claims {
		held.area.count(held.Use, -1)
		held.area.claims.Remove(held.entry)
	}
}

// count adds a use to its pages or takes it away, and protects those anew that need it.
func (a *area) count(use hazard.Use, change int32) {
	delta := page{readers: change}
	if use.Mode.Writes() {
		delta = page{writers: change}
	}
	changes := run{area: a}
	before := int64(a.start) - int64(a.object.HostAddress) // the bytes before the first page
	next := 0
	for span := range use.Bytes.Spans() {
		first := max(int((span.Start-before)/int64(pages.Size)), next)
		next = min(int((span.End-before+int64(pages.Size)-1)/int64(pages.Size)), a.length)
		for i := first; i < next; i++ {
			old := a.pages[i]
			a.pages[i] = page{old.readers + delta.readers, old.writers + delta.writers}
			if wanted := a.pages[i].protection(); wanted != old.protection() && a.lifts == 0 {
				changes.add(i, wanted)
			}
		}
		next = max(next, first)
	}
	changes.apply()
}

func (a *area) lift() {
	a.lifts++
	if a.lifts == 1 {
		a.protectAll(Open)
	}
}

func (a *area) lower() {
	a.lifts--
	if a.lifts > 0 {
		return
	}
	changes := run{area: a}
	for i, p := range a.pages {
		if wanted := p.protection(); wanted != Open {
			changes.add(i, wanted)
		}
	}
	changes.apply()
}

func (a *area) forget() {
	a.protectAll(Unmonitored)
	a.length, a.pages = 0, nil
}

func (a *area) protectAll(p Protection) {
	all := run{area: a, end: len(a.pages), protection: p}
	all.apply()
}

// A run gathers adjacent pages that get one protection, since each change is a system call.
type run struct {
	area       *area
	first, end int
	protection Protection
}

func (r *run) add(index int, p Protection) {
	if index != r.end || p != r.protection {
		r.apply()
		r.first, r.protection = index, p
	}
	r.end = index + 1
}

func (r *run) apply() {
	if r.end > r.first {
		address := func(index int) cu.Address { return r.area.start + cu.Address(uint64(index)*pages.Size) }
		r.area.faults.Protect(address(r.first), address(r.end), r.protection)
	}
}
