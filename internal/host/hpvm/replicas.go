package hpvm

import (
	"maps"
	"slices"
	"sync"

	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// An edge orders two nodes only under one replica of their parent and, if it is one-to-one, only
// matching replicas. Either way the order holds within groups of consecutive replicas. So it is
// enough to know the lowest and the highest replica that touched each byte: two leaves race there
// unless all four are in one group.

// A replicaFootprint is a plugin that records which replicas of a leaf touch which bytes.
type replicaFootprint struct {
	at    *placement
	sites []*plugins.Site

	mu     sync.Mutex
	layers map[layerKey]*layer
	byRoot map[*memory.Object][]*layer
	roots  []*memory.Object
}

func newReplicaFootprint(at *placement) *replicaFootprint {
	return &replicaFootprint{at: at, layers: map[layerKey]*layer{}, byRoot: map[*memory.Object][]*layer{}}
}

type layerKey struct {
	object *plugins.Object
	mode   hazard.Mode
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
type cell struct{ lowest, highest witness }

func (c *cell) touched() bool { return c.lowest.replica != 0 }

func (c *cell) add(w witness) {
	if !c.touched() || w.replica < c.lowest.replica {
		c.lowest = w
	}
	if w.replica > c.highest.replica {
		c.highest = w
	}
}

type witness struct {
	replica uint32 // from 1; 0 if there was no access
	site    int32
}

func (*replicaFootprint) Name() string { return "hpvm" }

func (f *replicaFootprint) Attach(l *plugins.Launch) plugins.Subscription {
	f.sites = l.Sites
	return plugins.Subscription{
		Wants: hazard.MayBeShared,
		Events: func(plugins.Runner) plugins.Events {
			var replicas []uint32 // by lane, from 1
			return plugins.Events{
				Start: func(b *workitem.Batch) {
					replicas = replicas[:0]
					for lane := range b.Lanes {
						item := l.Range.Item(b.Locate(lane))
						replicas = append(replicas, uint32(f.at.replicaOf(item))+1)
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

func (f *replicaFootprint) add(a *plugins.Access, replicas []uint32) {
	root, start := a.Object.Buffer.Root()
	key := layerKey{a.Object, hazard.ModeOf(a), 1}
	if (a.Align|a.Size|start)%4 == 0 {
		key.grain = 4
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	l := f.layerFor(key, root)
	var current *page
	currentIndex := int64(-1)
	for lane := range a.Lanes.All() {
		w := witness{replicas[lane], int32(a.Site.ID)}
		first := (start + a.Offset(lane)) / key.grain
		for i := first; i < first+a.Size/key.grain; i++ {
			if i/pageCells != currentIndex {
				currentIndex = i / pageCells
				current = l.pageAt(currentIndex)
			}
			current[i%pageCells].add(w)
		}
	}
}

func (f *replicaFootprint) layerFor(key layerKey, root *memory.Object) *layer {
	l := f.layers[key]
	if l == nil {
		if f.byRoot[root] == nil {
			f.roots = append(f.roots, root)
		}
		l = &layer{key, map[int64]*page{}}
		f.layers[key] = l
		f.byRoot[root] = append(f.byRoot[root], l)
	}
	return l
}

func (l *layer) pageAt(index int64) *page {
	p := l.pages[index]
	if p == nil {
		p = new(page)
		l.pages[index] = p
	}
	return p
}

// compareReplicas checks a leaf against those that ran before it for the same launch or item.
func (rc *raceChecker) compareReplicas(later *replicaFootprint) {
	for _, earlier := range rc.footprints {
		if c := rc.newComparison(earlier, later); c != nil {
			c.run()
		}
	}
	rc.footprints = append(rc.footprints, later)
}

// A comparison looks for the races between two leaves that are ordered only within groups of replicas.
type comparison struct {
	races          *raceChecker
	earlier, later *replicaFootprint
	groups         uint64
	why            explanation
	reported       map[sitePair]bool
}

type sitePair struct{ earlier, later int32 }

// newComparison returns nil for leaves that are wholly ordered, or not at all, which their tasks tell.
func (rc *raceChecker) newComparison(earlier, later *replicaFootprint) *comparison {
	a, b := earlier.at.path, later.at.path
	level := 0 // at which their paths part
	parents := uint64(1)
	for level < len(a) && a[level] == b[level] {
		parents *= a[level].extent.Volume()
		level++
	}
	if level == len(a) || a[level].graph != b[level].graph {
		return nil // they are under replicas that ran alone
	}
	groups := orderedGroups(a[level], b[level], parents)
	if groups <= 1 {
		return nil
	}
	why := explanation{
		"under another replica of " + b[max(level-1, 0)].Name + ", which no edge orders",
		"give each replica its own elements, or join the two nodes one level up",
	}
	if groups > parents {
		why = explanation{"by a replica that a one-to-one edge does not order before it", "make the edge all-to-all"}
	}
	return &comparison{races: rc, earlier: earlier, later: later, groups: groups, why: why, reported: map[sitePair]bool{}}
}

func (c *comparison) run() {
	for _, root := range c.later.roots {
		for _, earlier := range c.earlier.byRoot[root] {
			for _, later := range c.later.byRoot[root] {
				if earlier.mode.Conflicts(later.mode) {
					c.compareLayers(earlier, later)
				}
			}
		}
	}
}

func (c *comparison) compareLayers(earlier, later *layer) {
	step := min(earlier.grain, later.grain)
	pageBytes := pageCells * later.grain
	for _, index := range slices.Sorted(maps.Keys(later.pages)) {
		laterPage := later.pages[index]
		var earlierPage *page
		earlierIndex := int64(-1)
		for offset := index * pageBytes; offset < (index+1)*pageBytes; offset += step {
			if i := offset / earlier.grain / pageCells; i != earlierIndex {
				earlierPage, earlierIndex = earlier.pages[i], i
			}
			if earlierPage == nil {
				continue
			}
			a := &earlierPage[offset/earlier.grain%pageCells]
			b := &laterPage[offset/later.grain%pageCells]
			if !a.touched() || !b.touched() {
				continue
			}
			if !c.sameGroup(a.lowest, b.highest) {
				c.report(earlier, later, a.lowest, b.highest, offset)
			}
			if !c.sameGroup(a.highest, b.lowest) {
				c.report(earlier, later, a.highest, b.lowest, offset)
			}
		}
	}
}

func (c *comparison) sameGroup(earlier, later witness) bool {
	return c.groupOf(c.earlier.at, earlier) == c.groupOf(c.later.at, later)
}

func (c *comparison) groupOf(at *placement, w witness) uint64 {
	return (at.first + uint64(w.replica-1)) / (at.total / c.groups)
}

// report reports the race between a witness in each layer, once for each pair of sites.
func (c *comparison) report(earlier, later *layer, first, second witness, offset int64) {
	sites := sitePair{first.site, second.site}
	if c.reported[sites] {
		return
	}
	c.reported[sites] = true
	c.races.reportRace(race{
		Later:   c.accessOf(c.later, later, second),
		Earlier: c.accessOf(c.earlier, earlier, first),
		Bytes:   hazard.SetOf(hazard.Range{Start: offset, End: offset + 1}),
	}, c.why)
}

func (c *comparison) accessOf(f *replicaFootprint, l *layer, w witness) access {
	by := &actor{who: f.at.who(uint64(w.replica - 1)), place: c.races.placeOfSite(f.sites[w.site]), object: l.object}
	return access{Mode: l.mode, By: by}
}
