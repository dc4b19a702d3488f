package interp

import (
	"slices"
	"sync/atomic"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// An access that no work-item reaches is not checked, and a clean run should say so. To learn that
// for nothing, the engine itself subscribes to every site until the site first runs: the fast path
// already leaves such sites to the general one, which notes the visit and unsubscribes.

// notYetReached is the bit of launch.subscribers after those of the plugins.
const notYetReached = 1 << maxPlugins

func (l *launch) subscribeToVisits() {
	l.reached = make([]atomic.Bool, len(l.Sites))
	for id := range l.subscribers {
		l.subscribers[id] |= notYetReached
	}
}

// subscribersForRunner gives a runner a copy of its own to change, unless it is alone on the launch's thread.
func (l *launch) subscribersForRunner() []uint32 {
	if l.threads == 1 || l.Stepped {
		return l.subscribers
	}
	return slices.Clone(l.subscribers)
}

// visit must be called before anything else is done for a site that accesses memory.
func (n *notifier) visit(site *plugins.Site) {
	if n.subscribers[site.ID]&notYetReached != 0 {
		n.subscribers[site.ID] &^= notYetReached
		n.launch.reached[site.ID].Store(true)
	}
}

// unreached returns the places in the user's source that access memory other than private, and
// none of whose sites ran. A built-in, or a function inlined twice, has several at one place.
func (l *launch) unreached() (places []program.Place) {
	missed := false
	for id, site := range l.Sites {
		missed = missed || !l.reached[id].Load() && l.isUsersAccess(site)
	}
	if !missed {
		return nil
	}
	l.kernel.groupAccesses.Do(func() { l.kernel.accesses = l.usersAccesses() })
	for _, access := range l.kernel.accesses {
		if !slices.ContainsFunc(access.sites, func(id int) bool { return l.reached[id].Load() }) {
			places = append(places, access.place)
		}
	}
	return places
}

type usersAccess struct {
	place program.Place
	sites []int
}

func (l *launch) usersAccesses() (accesses []usersAccess) {
	indices := map[program.Place]int{}
	for id, site := range l.Sites {
		if !l.isUsersAccess(site) {
			continue
		}
		place := l.Place(site)
		if _, known := indices[place]; !known {
			indices[place] = len(accesses)
			accesses = append(accesses, usersAccess{place: place})
		}
		accesses[indices[place]].sites = append(accesses[indices[place]].sites, id)
	}
	return accesses
}

// isUsersAccess leaves out the strings of printf and assert, and the variables of oclsim's headers.
func (l *launch) isUsersAccess(site *plugins.Site) bool {
	if site.Native || l.Spaces(site)&^memory.Private.Set() == 0 {
		return false
	}
	return site.Targets == nil || slices.ContainsFunc(site.Targets, func(id int) bool {
		o := l.kernel.objects[id]
		return o.Space != memory.Private && !program.IsEmbedded(o.Place.File)
	})
}
