package hpvm

import (
	"maps"
	"slices"
	"sync"

	"github.com/oclsim/oclsim/internal/host/order"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// An edge orders two nodes only under one replica of their parent and, if it is one-to-one, only
// matching replicas. Either way the order holds within groups of consecutive replicas. So it is
// enough to know the lowest and the highest replica that touched each byte: two leaves race there
// unless all four are in one group.

// A footprint is a plugin that records which replicas of a leaf touch which bytes.
type footprint struct {
	at    *placement
	sites []*plugins.Site

	mu     sync.Mutex
	layers map[layerKey]*layer
	byRoot map[*memory.Object][]*layer
	roots  []*memory.Object
}

type layerKey struct {
	object *plugins.Object
	mode   order.Mode
	grain  int64 // bytes in a cell
}

// A layer is the accesses to one object in one mode, by offset in its allocation.
type layer struct {
	layerKey
	pages map[int64]*page
}

const pageCells = 256

type page [pageCells]cell

// A cell holds the lowest and the highest replica's access.
type cell [2]witness

type witness struct {
	replica uint32 // from 1; 0 if there was no access
	site    int32
}

func (*footprint) Name() string { return "hpvm" }

func (f *footprint) Attach(l *plugins.Launch) plugins.Subscription {
	f.sites, f.layers, f.byRoot = l.Sites, map[layerKey]*layer{}, map[*memory.Object][]*layer{}
	return plugins.Subscription{
		Wants: func(s *plugins.Site) bool { return s.Space != memory.Private && s.Space != memory.Local },
		Events: func(plugins.Runner) plugins.Events {
			var replicas []uint32 // by lane, from 1
			return plugins.Events{
				Start: func(b *workitem.Batch) {
					replicas = replicas[:0]
					for lane := range b.Lanes {
						replicas = append(replicas, uint32(f.at.replicaOf(l.Range.Item(b.Locate(lane))))+1)
					}
				},
				Access: func(a *plugins.Access) {
					if a.Object.Buffer != nil && a.Object.Mode != memory.ReadOnly {
						f.add(a, replicas)
					}
				},
			}
		},
	}
}

func (f *footprint) add(a *plugins.Access, replicas []uint32) {
	root, start := a.Object.Buffer.Root()
	key := layerKey{a.Object, order.ModeOf(a), 1}
	if (a.Align|a.Size|start)%4 == 0 {
		key.grain = 4
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	l := f.layers[key]
	if l == nil {
		if f.byRoot[root] == nil {
			f.roots = append(f.roots, root)
		}
		l = &layer{key, map[int64]*page{}}
		f.layers[key], f.byRoot[root] = l, append(f.byRoot[root], l)
	}
	var current *page
	currentIndex := int64(-1)
	for lane := range a.Lanes.All() {
		w, first := witness{replicas[lane], int32(a.Site.ID)}, (start+a.Offset(lane))/key.grain
		for i := first; i < first+a.Size/key.grain; i++ {
			if i/pageCells != currentIndex {
				currentIndex = i / pageCells
				if current = l.pages[currentIndex]; current == nil {
					current = new(page)
					l.pages[currentIndex] = current
				}
			}
			c := &current[i%pageCells]
			if c[0].replica == 0 || w.replica < c[0].replica {
				c[0] = w
			}
			if w.replica > c[1].replica {
				c[1] = w
			}
		}
	}
}

// compareReplicas checks a leaf against those that ran before it for the same launch or item.
func (r *run) compareReplicas(later *footprint) {
	for _, earlier := range r.footprints {
		a, b := earlier.at.path, later.at.path
		level, parents := 0, uint64(1)
		for ; level < len(a) && a[level] == b[level]; level++ {
			parents *= a[level].extent.Volume()
		}
		if level == len(a) || a[level].graph != b[level].graph {
			continue // they are under replicas that ran alone, as tasks that nothing orders
		}
		pair := footprintPair{earlier: earlier, later: later, groups: orderedGroups(a[level], b[level], parents), seen: map[[2]int32]bool{}}
		if pair.groups <= 1 {
			continue
		}
		pair.reason, pair.hint = "under another replica of "+b[max(level-1, 0)].Name+", which no edge orders", "give each replica its own elements, or join the two nodes one level up"
		if pair.groups > parents {
			pair.reason, pair.hint = "by a replica that a one-to-one edge does not order before it", "make the edge all-to-all"
		}
		for _, root := range later.roots {
			for _, x := range earlier.byRoot[root] {
				for _, y := range later.byRoot[root] {
					if x.mode.Conflicts(y.mode) {
						r.compareLayers(&pair, x, y)
					}
				}
			}
		}
	}
	r.footprints = append(r.footprints, later)
}

type footprintPair struct {
	earlier, later *footprint
	groups         uint64
	reason, hint   string
	seen           map[[2]int32]bool // pairs of sites
}

func (r *run) compareLayers(p *footprintPair, x, y *layer) {
	step := min(x.grain, y.grain)
	groupOf := func(at *placement, w witness) uint64 { return (at.first + uint64(w.replica-1)) / (at.total / p.groups) }
	for _, index := range slices.Sorted(maps.Keys(y.pages)) {
		own, other, otherIndex := y.pages[index], (*page)(nil), int64(-1)
		for offset := index * pageCells * y.grain; offset < (index+1)*pageCells*y.grain; offset += step {
			if i := offset / x.grain / pageCells; i != otherIndex {
				other, otherIndex = x.pages[i], i
			}
			if other == nil {
				continue
			}
			a, b := other[offset/x.grain%pageCells], own[offset/y.grain%pageCells]
			for end := 0; end < 2 && a[0].replica != 0 && b[0].replica != 0; end++ {
				v, w := a[end], b[1-end]
				if sites := [2]int32{v.site, w.site}; groupOf(p.earlier.at, v) != groupOf(p.later.at, w) && !p.seen[sites] {
					p.seen[sites] = true
					r.reportRace(r.actorOf(p.later, y, w), r.actorOf(p.earlier, x, v), offset, p.reason, p.hint)
				}
			}
		}
	}
}

func (r *run) actorOf(f *footprint, l *layer, w witness) *actor {
	return &actor{who: f.at.who(uint64(w.replica - 1)), place: r.placeOfSite(f.sites[w.site]), object: l.object, mode: l.mode}
}
