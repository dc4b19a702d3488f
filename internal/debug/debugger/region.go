package debugger

import (
	"errors"
	"fmt"

	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// maxWatched is the size of the largest value that can be watched.
const maxWatched = 1 << 20

// A region is bytes of a buffer, of one group's or work-item's copy of an object, or of a variable
// that is kept in registers.
type region struct {
	buffer       *memory.Object // a root; the only kind of region that outlives its launch
	offset, size int64

	launch *debuggee // that it ends with; nil for a buffer
	owner  itemIndex
	object *plugins.Object
	kept   *keptVariable
}

func (d *debuggee) regionOf(o *plugins.Object, owner itemIndex, offset, size int64) *region {
	if o.Buffer != nil {
		root, start := o.Buffer.Root()
		return &region{buffer: root, offset: start + offset, size: size}
	}
	return &region{launch: d, owner: owner, object: o, offset: offset, size: size}
}

// A Target is a place that can be watched. Unlike a Value, it stays valid when the run moves.
type Target struct {
	Name string
	*region
	typ *program.Type
}

// Target returns the place that a value is in.
func (v *Value) Target() (*Target, error) {
	g, err := v.region()
	if err != nil {
		return nil, err
	}
	return &Target{Name: v.Name(), region: g, typ: v.Type}, nil
}

func (v *Value) region() (*region, error) {
	f := v.frame
	switch {
	case v.err != nil:
		return nil, v.err
	case v.kept != nil:
		return &region{launch: f.debuggee, owner: f.debuggee.indexOf(f.Item), kept: v.kept, size: v.Type.Size}, nil
	case v.at == nil:
		return nil, errors.New("that is a value, not a place in memory or a variable")
	case v.Type.Size > maxWatched || v.Type.Size == 0:
		return nil, fmt.Errorf("from 1 byte to %d MiB can be watched, not %d bytes", maxWatched>>20, v.Type.Size)
	}
	if err := v.loaded().err; err != nil {
		return nil, err
	}
	return f.debuggee.regionOf(f.view.Object(v.at.Object), f.debuggee.indexOf(f.Item), v.at.Offset, v.Type.Size), nil
}

// span returns where the region starts in an object, if it lies in the same bytes.
func (g *region) span(o *plugins.Object) (start int64, shared bool) {
	if g.buffer == nil || o.Buffer == nil {
		return g.offset, g.object != nil && g.object.ID == o.ID
	}
	root, offset := o.Buffer.Root()
	return g.offset - offset, root == g.buffer
}

func (g *region) touchedBy(a *plugins.Access, lane int) bool {
	start, shared := g.span(a.Object)
	if !shared || a.Offset(lane) >= start+g.size || a.Offset(lane)+a.Size <= start {
		return false
	}
	if g.buffer != nil {
		return true
	}
	group, local := a.Batch.Locate(lane)
	return group == g.owner.group && (a.Object.Space == memory.Local || local == g.owner.local)
}

// lastLane returns the last lane of an access that touches the region, whose write is the one that stays, or -1.
func (g *region) lastLane(a *plugins.Access) (last int) {
	last = -1
	if start, shared := g.span(a.Object); shared && a.Low < start+g.size && a.High > start {
		for lane := range a.Lanes.All() {
			if g.touchedBy(a, lane) {
				last = lane
			}
		}
	}
	return last
}

// read returns what the region holds now, or nil if it does not exist.
func (g *region) read(d *debuggee, t *program.Type) *Value {
	view := d.view(g.owner) // for a buffer, any work-item's will do
	frame := &Frame{scope: scope{debuggee: d}, view: &view}
	var v *Value
	switch {
	case g.kept != nil:
		for _, call := range view.Frames() {
			if call.Call == g.kept.call && call.Depth == g.kept.depth {
				if held, ok := call.Value(g.kept.alloca.ID); ok {
					v = frame.fromHeld(held, t)
				}
			}
		}
	case g.object != nil:
		v = frame.inMemory(interp.Reference{Object: g.object.ID, Offset: g.offset}, t).loaded()
	default:
		for _, o := range d.machine.Objects() {
			if start, shared := g.span(o); shared && start >= 0 && start+g.size <= o.Size {
				v = frame.inMemory(interp.Reference{Object: o.ID, Offset: start}, t).loaded()
				break
			}
		}
	}
	if v == nil || v.err != nil {
		return nil
	}
	return v
}
