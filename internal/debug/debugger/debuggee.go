package debugger

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// A debuggee is one launch on its machine, with what is known of its code. It says where work-items
// stand and what they hold. It knows nothing of breakpoints, of the user or of the chosen work-item.
type debuggee struct {
	machine *interp.Machine
	launch  *plugins.Launch
	source  *source
	points  []point
	entry   int // the point where each work-item starts
}

// Launch describes the launch.
func (d *debuggee) Launch() *plugins.Launch { return d.launch }

// Time returns how many instructions have been started, each for all the work-items that ran it together.
func (d *debuggee) Time() int64 { return int64(d.machine.Now()) }

// History returns how many checkpoints are kept, and about how many bytes they hold.
func (d *debuggee) History() (checkpoints, bytes int) { return d.machine.HistorySize() }

// Lines returns the lines of the file that a place is in, or false if its text cannot be had. The
// place matters where #line gives several lines one number.
func (d *debuggee) Lines(near program.Place) ([]string, bool) {
	text, found := d.source.SourceAround(near)
	return usertext.Lines(text), found
}

// An itemIndex names a work-item as the machine does: by linear group index and linear local index.
type itemIndex struct {
	group uint64
	local int
}

func (d *debuggee) indexOf(item workitem.Item) itemIndex {
	group, local, _ := d.launch.Range.Locate(item.Global)
	return itemIndex{group: group, local: local}
}

// laneIn returns the work-item's lane in a batch, if that is among lanes, and otherwise -1.
func (i itemIndex) laneIn(batch *workitem.Batch, lanes *workitem.Lanes) int {
	group := i.group - batch.FirstGroup // which wraps for an earlier one
	if group >= uint64(batch.Groups) {
		return -1
	}
	if lane := int(group)*batch.GroupLanes + i.local; lanes.Has(lane) {
		return lane
	}
	return -1
}

// laneOf returns the lane of a work-item that is at the machine's point, and otherwise -1.
func (d *debuggee) laneOf(item itemIndex) int {
	if d.machine.Ended() {
		return -1
	}
	batch, active, _ := d.machine.Running()
	return item.laneIn(batch, active)
}

func (d *debuggee) view(item itemIndex) interp.View { return d.machine.View(item.group, item.local) }

// seek goes to a time from the earliest to the frontier.
func (d *debuggee) seek(t interp.Time) {
	m := d.machine
	m.Arm(nil, false, false)
	if t < m.Now() {
		m.Rewind(t)
	}
	for m.Now() < t {
		m.Run(t)
	}
}

// goTo moves to a stop that a search found.
func (d *debuggee) goTo(stop Stop) Stop {
	d.seek(stop.time)
	return stop
}

func (d *debuggee) placeOf(site *plugins.Site) program.Place { return d.launch.Place(site) }

func (d *debuggee) standsAt(l *plugins.Location) bool {
	f := d.Frames(*l.Item)[0]
	return f.call != nil && f.Place == l.Place
}

// Status returns how far a work-item has got.
func (d *debuggee) Status(item workitem.Item) interp.Status { return d.view(d.indexOf(item)).Status }

// ItemAt returns the work-item with a global id.
func (d *debuggee) ItemAt(global workitem.ID) (workitem.Item, error) {
	group, local, inside := d.launch.Range.Locate(global)
	if !inside {
		text := "global size " + d.launch.Range.Format(d.launch.Range.Global)
		if d.launch.SpeaksCUDA() {
			text = d.source.Target.Dialect.Sizes(d.launch.Range)
		}
		if offset := d.launch.Range.Offset; offset != (workitem.ID{}) {
			text += " from " + offset.String()
		}
		return workitem.Item{}, fmt.Errorf("there is no %s %v: the launch has %s", d.launch.Noun(memory.ScopeItem), global, text)
	}
	return d.launch.Range.Item(group, local), nil
}

// Group returns the work-items of a work-item's group, in order.
func (d *debuggee) Group(item workitem.Item) []workitem.Item {
	group := d.indexOf(item).group
	items := make([]workitem.Item, d.launch.Range.GroupSize(item.Group).Volume())
	for local := range items {
		items[local] = d.launch.Range.Item(group, local)
	}
	return items
}
