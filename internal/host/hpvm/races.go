package hpvm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Each launch of a leaf is a task of package hazard. It follows the tasks at the far ends of its
// ancestors' edges and, in a stream, its stage's last item. A graph runs inside the call that
// starts it, so the host's accesses so far precede every task to come, and the host is one task
// that is always settled. wait and pop settle the tasks that they cover.
//
// Recording a leaf's bytes has a price, so it is done only where some task may be unordered with it.

// A raceChecker finds the races between nodes, and between them and the host.
type raceChecker struct {
	hazard.Checker[*actor]
	*reporter
	tracker  *tracker
	hostTask *hazard.Task
	// footprints holds those of the leaves that have run for the current launch or item.
	footprints []*replicaFootprint
}

func newRaceChecker(reporter *reporter, tracker *tracker) *raceChecker {
	rc := &raceChecker{reporter: reporter, tracker: tracker}
	rc.hostTask = rc.Start()
	rc.hostTask.Settle()
	return rc
}

// An actor is what made an access, as a race names it.
type actor struct {
	who    string
	place  program.Place
	object *plugins.Object
	launch *graphLaunch // nil for the host
	item   int          // of a stream
}

// Who implements hazard.Actor.
func (a *actor) Who() string { return a.who }

// Where implements hazard.Actor. The reporter adds the source.
func (a *actor) Where() (program.Place, string) { return a.place, "" }

type (
	access = hazard.Access[*actor]
	race   = hazard.Race[*actor]
)

// An explanation says why nothing orders the earlier access of a race, and what would.
type explanation struct{ reason, hint string }

// checkLeaf checks what a leaf touched, leaving out the tables that only its kernel knows of.
func (rc *raceChecker) checkLeaf(c *leafCall, g *graphLaunch, footprint *hazard.Footprint) {
	for _, use := range footprint.Uses() {
		if slices.Contains(c.tables, use.Root) || use.Object.Mode == memory.ReadOnly || use.Root.Released() {
			continue
		}
		by := &actor{who: "leaf " + c.leaf.Name, place: rc.placeOfSite(use.Site), object: use.Object, launch: g, item: g.pushed}
		rc.touch(use.Root, access{Task: c.task, Mode: use.Mode, By: by}, use.Bytes)
	}
}

// touchByHost records an access of the host's, and reports its races.
func (rc *raceChecker) touchByHost(root *memory.Object, by *actor, mode hazard.Mode, bytes hazard.Range) {
	rc.touch(root, access{Task: rc.hostTask, Mode: mode, By: by}, hazard.SetOf(bytes))
}

// touch records a task's access, and reports its races.
func (rc *raceChecker) touch(root *memory.Object, a access, bytes hazard.Set) {
	if a.By.launch != nil {
		rc.tracker.bufferOf(root).unsettled = true
	}
	for _, found := range rc.Touch(root, a, bytes) {
		rc.reportRace(found, explain(found.Later.By, found.Earlier.By))
	}
}

func explain(later, earlier *actor) explanation {
	switch {
	case later.launch == nil && earlier.launch.stream:
		return explanation{"for an item that has not been popped", "pop that item, or wait for the graph, first"}
	case later.launch == nil:
		return explanation{"in a graph that has not been waited for", "wait for the graph first"}
	case later.launch != earlier.launch:
		return explanation{"in another graph, which has not been waited for", "wait for that graph before starting this one"}
	case later.item != earlier.item:
		return explanation{
			"for an earlier item of the stream",
			"stages overlap on different items: give each item its own buffer, or pop one before pushing the next",
		}
	}
	return explanation{
		"in a node that no path of edges orders before it",
		"join the two nodes with an edge, which may carry just the buffer's size",
	}
}

func (rc *raceChecker) reportRace(found race, why explanation) {
	later, earlier := found.Later, found.Earlier
	o := later.By.object
	f := finding(plugins.DataRace, later.By.place, "data race on %s: %s by %s and %s by %s",
		elementAt(o, found.Bytes.Hull().Start), later.Mode.Noun(), later.By.who, earlier.Mode.Noun(), earlier.By.who)
	f.Locations = found.Locations(fmt.Sprintf("the %s, %s", earlier.Mode.Noun(), why.reason))
	f.Object = fmt.Sprintf("%s, %d bytes", cmp.Or(o.Buffer.Name, o.Name), o.Size)
	f.Hint = why.hint
	f.AtLeast = found.AtLeast
	rc.report(f)
}

// elementAt names the part of an object that holds a byte of its root: a scalar of the largest
// size, up to a word, that divides the size of an element.
func elementAt(o *plugins.Object, offsetInRoot int64) string {
	size := int64(1)
	if o.Indexed() {
		size = min(o.ElementSize()&-o.ElementSize(), wordSize)
	}
	_, start := o.Buffer.Root()
	offset := offsetInRoot - start
	return o.Element(offset-offset%size, size)
}
