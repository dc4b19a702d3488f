package memory

import (
	"errors"
	"slices"
	"sort"
	"sync"
)

// A pointer is an object and an offset, and needs an address only when a kernel turns it into an
// integer or stores it. Addresses form one flat map. The first GiB is laid out by the engine, for
// null, functions, and private and local variables. Global objects follow, in the order in which
// they are placed. Each owns a margin on both sides, so a stored pointer that is out of range
// still leads back to its object.

// FirstGlobalAddress is where the addresses of global and constant objects begin.
const FirstGlobalAddress = 1 << 30

const (
	wideBase     = 1 << 48 // above any host address
	wideMargin   = 1 << 34
	narrowMargin = 64 << 10
	// maxRetired is how many released objects keep their addresses, so that their use is named.
	maxRetired = 1024
)

// Map gives objects their addresses. The zero Map is empty, and goroutines may share one.
type Map struct {
	mu      sync.RWMutex
	plots   []plot // by address
	vacant  int    // plots whose object has been forgotten
	retired []*Object
	bases   map[placement]uint64
}

type placement struct {
	object *Object
	narrow bool
}

// A plot is the addresses from low up to high, with the object at base.
type plot struct {
	low, base, high uint64
	object          *Object
}

// Place returns the address of o for pointers of the given width, choosing one if it has none.
func (m *Map) Place(o *Object, pointerBits int) (uint64, error) {
	if o != o.root && o.root.HostAddress != 0 && pointerBits == 64 { // its address leads back to the whole
		base, err := m.Place(o.root, pointerBits)
		return base + uint64(o.offset), err
	}
	key := placement{o, pointerBits < 64}
	m.mu.Lock()
	defer m.mu.Unlock()
	if base, ok := m.bases[key]; ok {
		return base, nil
	}
	p := m.choose(o, key.narrow)
	if key.narrow && p.high > 1<<32 {
		return 0, errors.New("the buffers do not fit the addresses of a 32-bit target")
	}
	if m.bases == nil {
		m.bases = map[placement]uint64{}
	}
	m.bases[key] = p.base
	if o.HostAddress != 0 {
		m.evictReleased(p)
	}
	m.plots = slices.Insert(m.plots, m.after(p.low), p)
	o.mu.Lock()
	o.maps = append(o.maps, m)
	o.mu.Unlock()
	return p.base, nil
}

// evictReleased drops the plots of released objects whose addresses the host has reused for another.
func (m *Map) evictReleased(p plot) {
	first, end := max(m.after(p.low-1)-1, 0), m.after(p.high-1)
	kept := slices.DeleteFunc(m.plots[first:end], func(q plot) bool {
		return p.low < q.high && q.object != nil && q.object.Released()
	})
	m.plots = slices.Delete(m.plots, first+len(kept), end)
}

func (m *Map) choose(o *Object, narrow bool) plot {
	size := uint64(o.Size())
	low, margin := uint64(wideBase), uint64(wideMargin)
	if narrow {
		low, margin = FirstGlobalAddress, narrowMargin
	} else if o.HostAddress != 0 {
		return plot{o.HostAddress, o.HostAddress, o.HostAddress + size + 1, o}
	}
	span := (size+margin-1)/margin*margin + 2*margin
	if n := len(m.plots); !narrow && n > 0 && m.plots[n-1].high < 1<<63 {
		low = max(low, m.plots[n-1].high)
	} else {
		for _, p := range m.plots[m.after(low-1):] {
			if low+span <= p.low {
				break
			}
			low = p.high
		}
	}
	return plot{low, low + margin, low + span, o}
}

// after returns the index of the first plot that starts above address.
func (m *Map) after(address uint64) int {
	return sort.Search(len(m.plots), func(i int) bool { return m.plots[i].low > address })
}

// Find returns the object that an address leads to and that object's own address, or nil.
func (m *Map) Find(address uint64) (*Object, uint64) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if i := m.after(address) - 1; i >= 0 && address < m.plots[i].high && m.plots[i].object != nil {
		return m.plots[i].object, m.plots[i].base
	}
	return nil, 0
}

// Objects returns the live objects that have addresses.
func (m *Map) Objects() []*Object {
	m.mu.RLock()
	defer m.mu.RUnlock()
	var live []*Object
	for _, p := range m.plots {
		if p.object != nil && !p.object.Released() {
			live = append(live, p.object)
		}
	}
	return live
}

func (m *Map) retire(o *Object) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, narrow := m.bases[placement{o, true}]; narrow && o.Size() > narrowMargin {
		m.forget(o) // 32-bit addresses are too few to keep
		return
	}
	m.retired = append(m.retired, o)
	if len(m.retired) > maxRetired {
		m.forget(m.retired[0])
		m.retired = m.retired[1:]
	}
}

func (m *Map) forget(o *Object) {
	for _, key := range [...]placement{{o, false}, {o, true}} {
		base, ok := m.bases[key]
		delete(m.bases, key)
		switch i := m.after(base) - 1; {
		case !ok || i < 0 || m.plots[i].object != o:
		case key.narrow || o.HostAddress != 0: // its addresses are needed again
			m.plots = slices.Delete(m.plots, i, i+1)
		default:
			m.plots[i].object = nil
			m.vacant++
		}
	}
	if m.vacant > len(m.plots)/2 { // in bulk, or freeing a large heap would take quadratic time
		m.plots = slices.DeleteFunc(m.plots, func(p plot) bool { return p.object == nil })
		m.vacant = 0
	}
}
