package uninit

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// A store is the provenance of undefined bits in a buffer: one site's stores from one source.
type store struct {
	key     string
	source  source
	kernel  string
	dialect program.Dialect
	target  *plugins.Object
	size    int64

	mu sync.Mutex
	// The first store of the lowest group:
	group  uint64
	offset int64
	trace  []plugins.Location
}

type storeKey struct {
	site           *plugins.Site
	origin, target *plugins.Object
	stored         memory.Provenance
}

// Key implements memory.Provenance.
func (s *store) Key() string { return s.key }

func (c *checker) noteStore(u *plugins.UndefinedUse) *store {
	l := c.launch
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.storeFor(u)
	s.mu.Lock()
	defer s.mu.Unlock()
	if group, _ := u.Batch.Locate(u.Lanes.First()); s.trace == nil || group < s.group {
		s.group, s.offset = group, u.Offset
		s.trace = l.WithSource(l.Trace(&u.Event, "stored"))
	}
	return s
}

func (c *checker) storeFor(u *plugins.UndefinedUse) *store {
	sites := storeKey{u.Site, u.Origin, u.Object, u.Stored}
	if s := c.stores[sites]; s != nil {
		return s
	}
	l, from := c.launch, c.sourceOf(u)
	s := &store{
		key:    fmt.Sprintln(l.Trace(&u.Event, "")[0].Place, l.Kernel.Name, u.Object.Name, from.value, from.cause),
		source: from, kernel: l.Kernel.Name, dialect: l.Kernel.Program.Target.Dialect, target: u.Object, size: u.Size,
	}
	if c.stores == nil {
		c.stores = map[storeKey]*store{}
		c.byKey = map[string]*store{}
	}
	s = cmp.Or(c.byKey[s.key], s)
	c.byKey[s.key] = s
	c.stores[sites] = s
	return s
}

// asSource describes the bits to whoever loads them again.
func (s *store) asSource() source {
	from := s.source
	if from.wasStored {
		return from
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	note := plugins.Location{
		Place: s.trace[0].Place, Source: s.trace[0].Source, Role: plugins.Related,
		Message: fmt.Sprintf("kernel %s stores it to %s here", s.kernel, s.target.Name),
	}
	from.notes = append(slices.Clip(from.notes), note)
	from.wasStored = true
	return from
}

// reportStores reports what the launch has stored undefined, and left so.
func (c *checker) reportStores() {
	if len(c.stores) == 0 {
		return
	}
	roots := map[*memory.Object]bool{}
	for _, s := range c.byKey {
		root, _ := s.target.Buffer.Root()
		roots[root] = true
	}
	var spreads []*spread
	for root := range roots {
		if !root.Released() {
			spreads = append(spreads, spreadsIn(root, 0, root.Size())...)
		}
	}
	spreads = slices.DeleteFunc(spreads, func(p *spread) bool { return !c.made(p.store) })
	slices.SortFunc(spreads, func(a, b *spread) int { return cmp.Compare(a.store.key, b.store.key) })
	for _, found := range spreads {
		c.launch.Add(found.finding())
	}
}

// made reports whether a store is this launch's.
func (c *checker) made(s *store) bool { return s != nil && c.byKey[s.key] == s }

// ReachHost returns the findings for handing some bytes of a buffer to the host. If strict is set,
// those include bytes that nothing ever wrote.
func ReachHost(buffer *memory.Object, offset, size int64, strict bool) (findings []plugins.Finding) {
	if !strict && !buffer.HasProvenance() {
		return nil
	}
	for _, found := range spreadsIn(buffer, offset, size) {
		if found.store != nil {
			findings = append(findings, found.finding())
		} else if strict {
			findings = append(findings, found.neverWritten(buffer))
		}
	}
	return findings
}

// A spread is the undefined bytes that have one provenance. Offsets count from the start of the root.
type spread struct {
	store     *store // nil for bytes that nothing wrote
	low, high int64
	count     int64 // of stored values, or of bytes that nothing wrote
	hasFirst  bool  // the store's first value is among them
}

// spreadsIn sorts the undefined bytes in a part of a buffer, in the order of their first bytes.
func spreadsIn(buffer *memory.Object, offset, size int64) (all []*spread) {
	shadow := buffer.Undefined()
	if shadow == nil {
		return nil
	}
	_, start := buffer.Root()
	byStore := map[*store]*spread{}
	var current *spread
	for i := range arena.EachSet(shadow[offset:][:size]) {
		s, _ := buffer.ProvenanceAt(offset + int64(i)).(*store)
		if current == nil || current.store != s {
			current = byStore[s]
		}
		if current == nil {
			current = &spread{store: s}
			byStore[s] = current
			all = append(all, current)
		}
		current.add(start + offset + int64(i))
	}
	return all
}

func (p *spread) add(at int64) {
	if s := p.store; s != nil {
		_, start := s.target.Buffer.Root()
		at -= ((at-start-s.offset)%s.size + s.size) % s.size
		p.hasFirst = p.hasFirst || at == start+s.offset
	}
	if p.count == 0 {
		p.low = at
	}
	if p.count == 0 || at != p.high {
		p.count++
	}
	p.high = at
}

func (p *spread) finding() plugins.Finding {
	s := p.store
	s.mu.Lock()
	defer s.mu.Unlock()
	trace, shown := slices.Clone(s.trace), s.target.Element(s.offset, s.size)
	if !p.hasFirst { // that one was overwritten, or the host has a copy
		trace[0].Label, trace[0].Item = "stored here", nil
		shown = s.target.Name
	}
	f := s.source.finding(fmt.Sprintf("is stored to %s, and reaches the host", shown), trace)
	f.Kernel, f.Dialect = s.kernel, s.dialect
	f.Count = p.count
	if _, start := s.target.Buffer.Root(); p.hasFirst && p.count > 1 {
		f.Elements = s.target.Element(p.low-start, s.size) + " to " + s.target.Element(p.high-start, s.size)
	}
	return f
}

func (p *spread) neverWritten(buffer *memory.Object) plugins.Finding {
	_, start := buffer.Root()
	name := cmp.Or(buffer.Name, "a buffer")
	return plugins.Finding{
		Kind:     plugins.Uninitialized,
		Message:  fmt.Sprintf("bytes of %s that nothing wrote reach the host", name),
		Count:    p.count,
		Elements: fmt.Sprintf("bytes %d to %d", p.low-start, p.high-start),
		Hint:     "copy only what was written, or fill the buffer first",
	}
}
